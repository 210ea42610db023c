"""Parquet and ORC: types, drifting schemas and row groups."""

from __future__ import annotations

import datetime
import io
from decimal import Decimal
from random import Random
from typing import Any

import pyarrow as pa
from pyarrow import orc, parquet

from .common import Draft, small_splits, some, stored

MOMENTS = [
    datetime.datetime.fromisoformat(text) for text in ("2024-01-31 10:20:30.5", "1969-07-20 20:17:00", "2030-06-01")
]
PAIR = pa.struct([("x", pa.int32()), ("y", pa.string())])
COMMON: list[tuple[Any, list[Any]]] = [
    (pa.int32(), [1, -7, 2**31 - 1]),
    (pa.int64(), [5, 2**40, -1]),
    (pa.float64(), [1.5, 1e21, float("nan"), 0.1]),
    (pa.string(), ["a", "", "北京", "12"]),
]
OTHER: list[tuple[Any, list[Any]]] = [
    (pa.bool_(), [True, False]),
    (pa.int8(), [1, -128]),
    (pa.int16(), [300, -2]),
    (pa.float32(), [0.1, 123456789.0]),
    (pa.binary(), [b"hi", b"\xff\0"]),
    (pa.decimal128(9, 2), [Decimal("1.50"), Decimal("-1234567.89")]),
    (pa.decimal128(25, 10), [Decimal("1E-10"), Decimal("123456789012.5")]),
    (pa.date32(), [moment.date() for moment in MOMENTS]),
    (pa.timestamp("us"), MOMENTS),
    (pa.timestamp("ms", "UTC"), MOMENTS),
    (pa.list_(pa.int32()), [[], [1, None, 3]]),
    (pa.list_(PAIR), [[{"x": 1, "y": "a"}, None]]),
    (PAIR, [{"x": 1, "y": None}, {"x": 2, "y": "b"}]),
    (pa.struct([("y", pa.string()), ("z", pa.float64())]), [{"y": "c", "z": 2.5}]),
    (pa.map_(pa.string(), pa.int64()), [[], [("k", 1), ("l", None)]]),
]
PARQUET_ONLY: list[tuple[Any, list[Any]]] = [
    (pa.uint8(), [200]),
    (pa.uint32(), [2**32 - 1]),
    (pa.uint64(), [2**64 - 1]),
    (pa.timestamp("ns"), MOMENTS),
    (pa.time64("us"), [datetime.time(6, 30)]),
    (pa.binary(2), [b"ab"]),
    (pa.null(), [None]),
]


def tables(pick: Random) -> Draft:
    api = pick.choice(["parquet", "parquet", "orc"])
    kinds = COMMON * 3 + OTHER + (PARQUET_ONLY if api == "parquet" else [])
    usual = {name: pick.choice(kinds) for name in "abcd"[: pick.randint(1, 4)]}
    files = {}
    for name in pick.sample(["part-9", "part-10", "Z", "a"], pick.choice([1, 1, 2, 3])):
        columns, rows, packed = dict(usual), pick.choice([0, 2, 3, 9]), io.BytesIO()
        if pick.random() < 0.4:
            columns[pick.choice("abe")] = pick.choice(COMMON if pick.random() < 0.7 else kinds)
        if pick.random() < 0.15:
            columns = {key.upper() if pick.random() < 0.3 else key: kind for key, kind in reversed(columns.items())}
        table = pa.table(
            {key: pa.array(pick.choices([*pool, None], k=rows), kind) for key, (kind, pool) in columns.items()}
        )
        if api == "orc":
            orc.write_table(
                table,
                packed,
                compression=pick.choice(["uncompressed", "zlib", "snappy", "zstd"]),
                batch_size=3,
                stripe_size=1,
            )
        else:
            codec, old_stamps = pick.choice(["none", "snappy", "gzip", "zstd"]), pick.random() < 0.2
            parquet.write_table(
                table, packed, 3, compression=codec, store_schema=False, use_deprecated_int96_timestamps=old_stamps
            )
        files[f"data/{name}.{api}"] = stored(packed.getvalue())
    if pick.random() < 0.08:
        files[f"data/{pick.choice(['0', 'z'])}.csv"] = pick.choice(["", "id,name\n1,ash\n2,birch\n"])
    options = some(pick, 0.3, {"mergeSchema": ["true"]}) | some(pick, 0.05, {"ignoreCorruptFiles": ["true"]})
    conf = small_splits(pick, 0.25, 1600) | some(pick, 0.1, {"spark.sql.session.timeZone": ["Asia/Shanghai"]})
    schema = f"a {pick.choice(['int', 'bigint', 'double', 'string'])}, zz int" if pick.random() < 0.1 else None
    return files, {"api": api, "options": options, "conf": conf, "schema": schema}
