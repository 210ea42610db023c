"""Folders as Spark, DuckDB and pyarrow write them."""

from __future__ import annotations

import functools
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any
from uuid import UUID

import duckdb
import pyarrow as pa
import record
from pyarrow import csv, dataset, orc, parquet

from . import ordinary
from .common import Draft, some, stored

# Adds a table to a folder, as the export of that number, partitioned by those keys.
Export = Callable[[Any, Path, int, list[str]], None]
JOB_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
SPARK_CODECS = {
    "parquet": ["none", "gzip", "zstd", "lz4", "lz4_raw"],
    "orc": ["none", "snappy", "zlib", "lz4", "lzo"],
    **{api: ["gzip", "gzip", "bzip2", "deflate", "snappy", "lz4"] for api in ("csv", "json", "text")},
}
# Types that DuckDB has and an Arrow table does not bring along.
DUCKDB_VALUES = [
    "uuid '123e4567-e89b-12d3-a456-426614174000'",
    "12345678901234567890::hugeint",
    "4000000000::uinteger",
    "'low'::enum('low', 'high')",
    "time '06:30:00'",
    "interval 3 day",
    "timestamp_ns '2024-01-31 10:20:30.123456789'",
    "'{\"a\":1}'::json",
    "null",
]


def exported(pick: Random, api: str, export: Export, options: dict[str, str]) -> Draft:
    """A folder after one export, or two whose columns may differ."""
    columns = {"note": ordinary.FLAT["note"]} if api == "text" else ordinary.columns_for(pick, api)
    keys = ordinary.partition_keys(pick)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "data")
        folder.mkdir()
        for number in range(pick.choice([1, 1, 2])):
            now = ordinary.changed(pick, columns) if number and api != "text" else columns
            export(ordinary.table(pick, now | keys), folder, number, list(keys))
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        files = {str(path.relative_to(scratch)): stored(path.read_bytes()) for path in paths}
    return files, ordinary.read_call(pick, api, columns, options)


@functools.cache
def running_spark() -> Any:
    return record.start_spark()


def spark(pick: Random) -> Draft:
    api = pick.choice(["parquet", "parquet", "orc", "orc", "csv", "csv", "json", "json", "text"])
    options = some(pick, 0.8, {"header": ["true"]}) if api == "csv" else {}
    options |= some(pick, 0.15, {"sep": [";", "\t", "|"], "nullValue": ["\\N"]}) if api == "csv" else {}
    only_writing = some(pick, 0.4, {"compression": SPARK_CODECS[api]}) | some(pick, 0.2, {"maxRecordsPerFile": ["4"]})
    only_writing |= some(pick, 0.1, {"quoteAll": ["true"], "ignoreNullFields": ["false"]})

    def export(table: Any, folder: Path, number: int, keys: list[str]) -> None:
        # Through a file, Spark takes the table with its types and needs no Python worker.
        source = folder.parent / f"source-{number}.parquet"
        parquet.write_table(table, source)
        earlier, job = set(folder.rglob("*")), str(UUID(int=pick.getrandbits(128), version=4))
        writer = running_spark().read.parquet(source.as_uri()).coalesce(1).write.mode("append")
        writer.format(api).options(**options, **only_writing).partitionBy(*keys).save(folder.as_uri())
        for path in set(folder.rglob("*")) - earlier:  # Spark's own id is random
            path.rename(path.with_name(JOB_ID.sub(job, path.name)))

    return exported(pick, api, export, options)


def duck(pick: Random) -> Draft:
    api = pick.choice(["parquet", "parquet", "csv", "json"])
    options = {"header": "true", **some(pick, 0.2, {"sep": [";", "|"]})} if api == "csv" else {}
    settings, ending = [f"format {api}"], api
    if "sep" in options:
        settings.append(f"delimiter '{options['sep']}'")
    if api == "parquet":
        settings.append(f"compression {pick.choice(['snappy', 'snappy', 'zstd', 'gzip', 'lz4', 'uncompressed'])}")
        settings.append(f"parquet_version {pick.choice(['v1', 'v1', 'v2'])}")
    elif pick.random() < 0.2:
        settings, ending = [*settings, "compression gzip"], f"{api}.gz"
    if api == "json" and pick.random() < 0.25:
        settings.append("array true")
        options |= some(pick, 0.8, {"multiLine": ["true"]})
    extra = f", {pick.choice(DUCKDB_VALUES)} as extra" if pick.random() < 0.3 else ""

    def export(table: Any, folder: Path, number: int, keys: list[str]) -> None:
        target, layout = folder / f"export_{number}.{ending}", []
        if keys:
            target = folder
            layout = [f"partition_by ({', '.join(keys)})", f"filename_pattern 'data_{number}_{{i}}'"]
            layout.append("overwrite_or_ignore")
        with duckdb.connect(config={"threads": 1}) as database:
            database.execute("set TimeZone = 'UTC'")
            database.register("source", table)
            database.execute(f"copy (select *{extra} from source) to '{target}' ({', '.join(settings + layout)})")

    return exported(pick, api, export, options)


def arrow(pick: Random) -> Draft:
    api = pick.choice(["parquet", "parquet", "parquet", "orc", "csv"])
    as_dataset, codec = pick.random() < 0.3, pick.choice(["snappy", "snappy", "zstd", "lz4"])
    layout = {
        "compression": codec,
        "use_dictionary": pick.random() < 0.8,
        "data_page_version": pick.choice(["1.0", "1.0", "2.0"]),
        "write_page_index": pick.random() < 0.2,
    }

    def export(table: Any, folder: Path, number: int, keys: list[str]) -> None:
        path = folder / f"export-{number}.{api}"
        if api == "orc":  # the dataset writer has no ORC, so the keys stay columns
            orc.write_table(table, path, compression=pick.choice(["uncompressed", codec]))
        elif keys or as_dataset:
            dataset.write_dataset(
                table,
                folder,
                basename_template=f"part-{number}-{{i}}.{api}",
                format=api,
                partitioning=keys or None,
                partitioning_flavor="hive" if keys else None,
                existing_data_behavior="overwrite_or_ignore",
                use_threads=False,
            )
        elif api == "csv":
            csv.write_csv(table, path)
        else:
            parquet.write_table(as_pandas_gives(pick, table), path, pick.choice([None, 4]), **layout)

    return exported(pick, api, export, {"header": "true"} if api == "csv" else {})


def as_pandas_gives(pick: Random, table: Any) -> Any:
    """Tables from pandas and Polars come with categories, large strings and nanoseconds."""
    swaps = {
        pa.string(): pick.choice([pa.string(), pa.large_string(), pa.dictionary(pa.int32(), pa.string())]),
        pa.timestamp("us"): pa.timestamp(pick.choice(["us", "us", "ns"])),
    }
    return table.cast(pa.schema([(field.name, swaps.get(field.type, field.type)) for field in table.schema]))
