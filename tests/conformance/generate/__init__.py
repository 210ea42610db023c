"""Random folders and read calls. The same seed and writers give the same cases."""

from __future__ import annotations

from random import Random
from typing import Any

from . import avro, columnar, delimited, documents, layouts, markup, records, writers

# Each family of cases, and its share in percent.
FAMILIES = {
    delimited.quoting: 11,
    delimited.inference: 10,
    delimited.typed: 8,
    delimited.encodings: 5,
    documents.inferred: 9,
    documents.typed: 5,
    layouts.names: 7,
    layouts.partitions: 6,
    records.splits: 6,
    records.codecs: 5,
    records.archives: 1,
    records.sequence_files: 2,
    columnar.tables: 5,
    avro.tables: 5,
    writers.spark: 7,
    writers.duck: 4,
    writers.arrow: 4,
}
# XML has a mix of its own, so that a seed of the usual mix keeps its case.
MIXES = {"usual": FAMILIES, "xml": {markup.inferred: 70, markup.typed: 30}}


def case(seed: int, mix: str = "usual") -> dict[str, Any]:
    pick = Random(seed)
    [family] = pick.choices(list(MIXES[mix]), list(MIXES[mix].values()))
    files, read = family(pick)
    name = f"{family.__module__.rpartition('.')[2]}-{family.__name__}-{seed}"
    read = {
        "paths": ["data"],
        "cores": pick.choice([1, 2, 2, 4]),
        **{key: value for key, value in read.items() if value},
    }
    return {"name": name, "files": files, "read": read}
