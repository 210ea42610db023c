"""Avro, written with fastavro: types, drifting schemas, codecs and blocks."""

from __future__ import annotations

import io
import json
from decimal import Decimal
from random import Random
from typing import Any

import fastavro

from .common import WORDS, Draft, small_splits, some, stored

# An Avro type, and values to draw from.
Kind = tuple[Any, list[Any]]
MILLIS = [1706696430500, 0, -1, -14182980000]
MICROS = [1706696430123456, -1, 1906502400000000]
COMMON: list[Kind] = [
    ("int", [1, -7, 2**31 - 1]),
    ("long", [5, 2**40, -(2**63)]),
    ("double", [1.5, 1e21, float("nan"), 0.1]),
    ("string", [*WORDS, ""]),
]
OTHER: list[Kind] = [
    ("boolean", [True, False]),
    ("float", [0.1, 123456789.0]),
    ("bytes", [b"hi", b""]),
    ({"type": "string", "logicalType": "uuid"}, ["123e4567-e89b-12d3-a456-426614174000"]),
    ({"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}, [Decimal("1.50"), Decimal("-1234.56")]),
    ({"type": "int", "logicalType": "date"}, [19753, -1, -354285]),
    ({"type": "int", "logicalType": "time-millis"}, [23400500]),
    ({"type": "long", "logicalType": "timestamp-millis"}, MILLIS),
    ({"type": "long", "logicalType": "timestamp-micros"}, MICROS),
    ({"type": "long", "logicalType": "local-timestamp-millis"}, MILLIS),
    ({"type": "long", "logicalType": "local-timestamp-micros"}, MICROS),
]
RARE: list[Kind] = [
    ("null", [None]),
    ({"type": "long", "logicalType": "time-micros"}, [23400500001]),
    ({"type": "long", "logicalType": "timestamp-nanos"}, [1706696430123456789]),
    (["int", "long"], [1, 2**40]),
    (["float", "null", "double"], [("float", 0.1), ("double", 0.1), None]),
    (["null", "long", "string"], [None, 4, "x"]),
    (["boolean", "double"], [True, 2.5]),
]
CODECS = ["null", "null", "deflate", "deflate", "snappy", "snappy", "zstandard", "bzip2", "xz"]


def record_of(name: str, fields: dict[str, Kind]) -> dict[str, Any]:
    return {"type": "record", "name": name, "fields": [{"name": key, "type": kind[0]} for key, kind in fields.items()]}


def rows_of(pick: Random, fields: dict[str, Kind], count: int) -> list[Any]:
    return [{key: pick.choice(pool) for key, (_, pool) in fields.items()} for _ in range(count)]


def named_kinds(name: str) -> list[Kind]:
    wide = {"logicalType": "decimal", "precision": 25, "scale": 10}
    return [
        ({"type": "enum", "name": name, "symbols": ["LOW", "HIGH"]}, ["LOW", "HIGH"]),
        ({"type": "fixed", "name": name, "size": 2}, [b"ab", b"cd"]),
        ({"type": "fixed", "name": name, "size": 11, **wide}, [Decimal("1E-10"), Decimal("-123456789012.5")]),
    ]


def any_kind(pick: Random, name: str, depth: int = 0) -> Kind:
    """The name is for the types that need one; a schema may define each only once."""
    shape = pick.choices(["plain", "rare", "array", "map", "record"], [70, 6, 8, 8, 8])[0] if depth < 2 else "plain"
    schema: Any
    if shape == "rare":
        return pick.choice(RARE)
    if shape == "plain":
        schema, pool = pick.choice(COMMON * 3 + OTHER + named_kinds(name))
    elif shape == "record":
        fields = {key: any_kind(pick, f"{name}_{key}", depth + 1) for key in pick.sample("xyz", 2)}
        schema, pool = record_of(name, fields), rows_of(pick, fields, 3)
    else:
        inner, values = any_kind(pick, name, depth + 1)
        schema = {"type": shape, "items" if shape == "array" else "values": inner}
        lists = [pick.choices(values, k=size) for size in (0, 1, 3)]
        pool = [items if shape == "array" else dict(zip(pick.sample(WORDS, 3), items)) for items in lists]
    if pick.random() < 0.45:
        return pick.choice([["null", schema], ["null", schema], [schema, "null"]]), [*pool, None]
    return schema, pool


def container(pick: Random, fields: dict[str, Kind]) -> bytes:
    packed = io.BytesIO()
    fastavro.writer(
        packed,
        record_of("row", fields),
        rows_of(pick, fields, pick.choice([0, 2, 3, 9, 25])),
        codec=pick.choice(CODECS),
        sync_interval=pick.choice([20, 100, 16000]),
        sync_marker=pick.randbytes(16),
    )
    return packed.getvalue()


def tables(pick: Random) -> Draft:
    usual = {key: any_kind(pick, f"type_{key}") for key in "abcd"[: pick.randint(1, 4)]}
    files: dict[str, Any] = {}
    partitioned = pick.random() < 0.15
    for name in pick.sample(["part-9", "part-10", "Z", "a"], pick.choice([1, 1, 2, 3])):
        fields = dict(usual)
        if pick.random() < 0.25:
            fields[pick.choice("abe")] = pick.choice(COMMON if pick.random() < 0.7 else OTHER)
        if pick.random() < 0.15:
            fields = {key.upper() if pick.random() < 0.3 else key: kind for key, kind in reversed(fields.items())}
        content = container(pick, fields)
        if pick.random() < 0.05:
            content = content[: pick.choice([0, 30, -5, -20])]
        folder = f"k={pick.randint(1, 2)}/" if partitioned else ""
        files[f"data/{folder}{name}{'.avro' if pick.random() < 0.9 else ''}"] = stored(content)
    if pick.random() < 0.05:
        files[f"data/{pick.choice(['0', 'z'])}.avsc"] = json.dumps(record_of("row", usual))
    rare = {
        "ignoreCorruptFiles": ["true"],
        "ignoreExtension": ["false"],
        "positionalFieldMatching": ["true"],
        "enableStableIdentifiersForUnionType": ["true"],
        "datetimeRebaseMode": ["CORRECTED", "EXCEPTION", "LEGACY"],
        "avroSchema": [json.dumps(record_of("row", usual))],
    }
    conf = small_splits(pick, 0.3, 600) | some(pick, 0.1, {"spark.sql.session.timeZone": ["Asia/Shanghai"]})
    schema = f"a {pick.choice(['int', 'bigint', 'double', 'string'])}, zz int" if pick.random() < 0.1 else None
    return files, {"api": "avro", "options": some(pick, 0.05, rare), "conf": conf, "schema": schema}
