#!/usr/bin/env python3
"""Hold dryread's reading of Delta tables against two judges. It needs deltalake and pyarrow.

usage: delta.py [--bin PATH] [--tables N] [--seed N] [--golden FOLDER]

It has `deltalake` write random tables, delete from them and checkpoint them, and compares the rows with those that
`deltalake` reads. With --golden, it reads the unpacked golden tables of delta-kernel-rs that have expected rows.
"""

from __future__ import annotations

import argparse
import datetime
import decimal
import math
import os
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake
from pyarrow import dataset, ipc

PLACES = ["Köln", "a b", "x=y", "50%", "a/b", "北京", "007", None]
SCHEMA = pa.schema(
    {
        "id": pa.int64(),
        "place": pa.string(),
        "day": pa.date32(),
        "level": pa.int32(),
        "price": pa.decimal128(9, 2),
        "seen": pa.timestamp("us", "UTC"),
        "parts": pa.list_(pa.struct({"n": pa.int32(), "tag": pa.string()})),
    }
)


def comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple(sorted((key, comparable(own)) for key, own in value.items()))
    if isinstance(value, (list, tuple)):
        return tuple(map(comparable, value))
    if isinstance(value, datetime.datetime) and value.tzinfo:
        return value.astimezone(datetime.UTC).replace(tzinfo=None)
    return "NaN" if isinstance(value, float) and math.isnan(value) else value


def rows_of(table: pa.Table) -> Counter[Any]:
    return Counter(map(comparable, table.to_pylist()))


def difference(binary: Path, folder: Path, wanted: pa.Table) -> str | None:
    command = [str(binary), "table", str(folder), "--api", "delta", "--format", "arrow"]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        return f"refused: {done.stderr.decode().strip()}"
    found, expected = rows_of(ipc.open_stream(done.stdout).read_all()), rows_of(wanted)
    if found == expected:
        return None
    return f"wrong: has {list(found - expected)[:1]}, lacks {list(expected - found)[:1]}"


def some_rows(rng: random.Random, first: int, with_note: bool) -> pa.Table:
    def row(number: int) -> dict[str, Any]:
        return {
            "id": number,
            "place": rng.choice(PLACES),
            "day": rng.choice([datetime.date(2024, 1, 31), datetime.date(1999, 12, 1), None]),
            "level": rng.choice([-1, 7, None]),
            "price": decimal.Decimal(rng.randint(-9999, 9999)) / 100,
            "seen": datetime.datetime.fromtimestamp(rng.randint(0, 2 * 10**9), datetime.UTC),
            "parts": [{"n": at, "tag": rng.choice(PLACES)} for at in range(rng.randint(0, 2))],
            "note": rng.choice(PLACES),
        }

    schema = SCHEMA.append(pa.field("note", pa.string())) if with_note else SCHEMA
    return pa.Table.from_pylist([row(first + at) for at in range(rng.randint(1, 12))], schema)


def write_table(rng: random.Random, folder: Path) -> None:
    partitions = rng.sample(["place", "day", "level"], rng.randint(0, 2))
    write_deltalake(folder, some_rows(rng, 0, False), partition_by=partitions)
    for step in range(1, rng.randint(2, 9)):
        table = DeltaTable(folder)
        action = rng.choice(["append", "append", "overwrite", "delete", "update", "checkpoint", "compact"])
        if action == "append":
            write_deltalake(folder, some_rows(rng, step * 100, rng.random() < 0.3), mode="append", schema_mode="merge")
        elif action == "overwrite":
            write_deltalake(folder, some_rows(rng, step * 100, False), mode="overwrite", schema_mode="merge")
        elif action == "delete":
            table.delete(f"id % {rng.randint(1, 4)} = 0")
        elif action == "update":
            table.update({"id": "id + 5000"}, predicate="price > 0")
        elif action == "compact":
            table.optimize.compact()
        else:
            table.create_checkpoint()
            # As a clean-up of the log does.
            for commit in sorted((folder / "_delta_log").glob("*.json"))[:-1]:
                commit.unlink()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("target/release/dryread"))
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--golden", type=Path)
    args = parser.parse_args()
    outcomes: dict[str, str | None] = {}
    if args.golden:
        for expected in sorted(args.golden.glob("*/expected")):
            form = dataset.ParquetFileFormat(coerce_int96_timestamp_unit="us")
            wanted = dataset.dataset(expected, format=form).to_table()
            outcomes[expected.parent.name] = difference(args.bin, expected.parent / "delta", wanted)
    else:
        for seed in range(args.seed, args.seed + args.tables):
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch) / "table"
                write_table(random.Random(seed), folder)
                outcomes[f"seed {seed}"] = difference(
                    args.bin, folder, pa.table(DeltaTable(folder).to_pyarrow_table(engine="datafusion"))
                )
    failed = {name: why for name, why in outcomes.items() if why}
    for name, why in failed.items():
        print(f"{name}: {why[:600]}")
    print(f"delta: {len(outcomes) - len(failed)} passed, {len(failed)} failed", flush=True)
    return int(bool(failed) or not outcomes)


if __name__ == "__main__":
    # The threads of deltalake can abort the interpreter while it shuts down.
    os._exit(main())
