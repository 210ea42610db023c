"""Everyday tables, and the calls that people read them with."""

from __future__ import annotations

import datetime
from decimal import Decimal
from random import Random
from typing import Any

import pyarrow as pa

from .common import WORDS, small_splits, some

# A column's Arrow type, its type in Spark's DDL, and values to draw from.
Column = tuple[Any, str, list[Any]]
Columns = dict[str, Column]

MOMENTS = [
    datetime.datetime.fromisoformat(text)
    for text in ("2024-01-31 10:20:30", "2024-03-10 02:30:00.5", "1969-07-20 20:17:40.123456", "2030-06-01")
]
DAYS = [moment.date() for moment in MOMENTS]
NOTES = ["fine", "", " padded ", "a, b", 'said "no"', "two\nlines", "C:\\temp", "tab\there", "null", "😀"]
ITEM = pa.struct([("sku", pa.string()), ("count", pa.int32())])
FLAT: Columns = {
    "id": (pa.int64(), "bigint", [1, 2, 977, 2**40, -5]),
    "count": (pa.int32(), "int", [0, 3, -7, 2**31 - 1]),
    "floor": (pa.int8(), "tinyint", [1, -2, 127]),
    "port": (pa.int16(), "smallint", [80, 8443]),
    "name": (pa.string(), "string", WORDS),
    "note": (pa.string(), "string", NOTES),
    "Zip Code": (pa.string(), "string", ["01067", "10115", "00501"]),
    "score": (pa.float64(), "double", [1.5, 0.1, 100.0, -2.25, 1e-7, 1.25e21]),
    "ratio": (pa.float64(), "double", [0.5, 1 / 3, float("nan"), float("inf")]),
    "weight": (pa.float32(), "float", [0.1, 72.5, 1234567.0]),
    "price": (pa.decimal128(9, 2), "decimal(9,2)", [Decimal("1.50"), Decimal("0.00"), Decimal("-1234567.89")]),
    "total": (pa.decimal128(18, 4), "decimal(18,4)", [Decimal("12345678901.2345"), Decimal("0.0001")]),
    "balance": (pa.decimal128(38, 18), "decimal(38,18)", [Decimal("1E-18"), Decimal("123456789012.5")]),
    "paid": (pa.bool_(), "boolean", [True, False]),
    "born": (pa.date32(), "date", DAYS),
    "seen_at": (pa.timestamp("us", "UTC"), "timestamp", MOMENTS),
    "local_at": (pa.timestamp("us"), "timestamp_ntz", MOMENTS),
}
NESTED: Columns = {
    "tags": (pa.list_(pa.string()), "array<string>", [[], ["a"], ["b", None, "c"]]),
    "grid": (pa.list_(pa.list_(pa.int64())), "array<array<bigint>>", [[[1, 2], []], [None, [3]]]),
    "item": (ITEM, "struct<sku:string,count:int>", [{"sku": "A-1", "count": 2}, {"sku": None, "count": 0}]),
    "items": (pa.list_(ITEM), "array<struct<sku:string,count:int>>", [[], [{"sku": "B", "count": 1}, None]]),
    "stock": (pa.map_(pa.string(), pa.int32()), "map<string,int>", [[], [("north", 1), ("east", None)]]),
    "digest": (pa.binary(), "binary", [b"hi", b"\xff\0", b""]),
}
KEYS: Columns = {
    "year": (pa.int32(), "int", [2023, 2024]),
    "day": (pa.date32(), "date", DAYS[:2]),
    "region": (pa.string(), "string", ["east", "New York", "a/b", "Köln"]),
    "shop": (pa.string(), "string", ["007", "12"]),
    "open": (pa.bool_(), "boolean", [True, False]),
}


def columns_for(pick: Random, api: str) -> Columns:
    pool = FLAT if api == "csv" else FLAT | NESTED
    return {name: pool[name] for name in pick.sample(list(pool), pick.randint(2, 6))}


def partition_keys(pick: Random) -> Columns:
    return {name: KEYS[name] for name in pick.sample(list(KEYS), pick.choice([0, 0, 0, 1, 1, 2]))}


def changed(pick: Random, columns: Columns) -> Columns:
    """The columns of a later export: perhaps one is added, dropped, retyped or respelled, or all are reordered."""
    name, other = pick.choice(list(columns)), pick.choice(list(FLAT))
    return pick.choice(
        [
            columns,
            columns | {other: FLAT[other]},
            {key: column for key, column in columns.items() if key != name},
            columns | {name: FLAT[pick.choice(["id", "count", "score", "name"])]},
            {key.upper() if key == name else key: column for key, column in columns.items()},
            dict(reversed(columns.items())),
        ]
    )


def table(pick: Random, columns: Columns) -> Any:
    rows = pick.choice([1, 3, 5, 12])

    def cells(pool: list[Any]) -> list[Any]:
        gaps = pick.choice([0, 0, 0.25])
        return [None if pick.random() < gaps else pick.choice(pool) for _ in range(rows)]

    return pa.table({name: pa.array(cells(pool), kind) for name, (kind, _, pool) in columns.items()})


def read_call(pick: Random, api: str, columns: Columns, options: dict[str, str]) -> dict[str, Any]:
    """The options are those that the files need; the call adds what people often do."""
    schema = None
    if api != "text" and pick.random() < 0.25:
        schema = ", ".join(f"`{name}` {ddl}" for name, (_, ddl, _) in columns.items())
    if api == "csv":
        options = options | some(pick, 0.3, {"multiLine": ["true"], "escape": ['"']})
        options |= {} if schema else some(pick, 0.6, {"inferSchema": ["true"]})
    elif api in ("parquet", "orc"):
        options = options | some(pick, 0.35, {"mergeSchema": ["true"]})
    conf = small_splits(pick, 0.1, 2400)
    conf |= some(pick, 0.1, {"spark.sql.session.timeZone": ["Asia/Shanghai", "America/New_York"]})
    return {"api": api, "options": options, "conf": conf, "schema": schema}
