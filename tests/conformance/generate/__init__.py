"""Random folders and read calls. The same seed gives the same cases."""

from __future__ import annotations

from random import Random
from typing import Any

from . import columnar, delimited, documents, layouts, records

# Each family of cases, and its share in percent.
FAMILIES = {
    delimited.quoting: 14,
    delimited.inference: 12,
    delimited.typed: 10,
    delimited.encodings: 7,
    documents.inferred: 11,
    documents.typed: 6,
    layouts.names: 9,
    layouts.partitions: 7,
    records.splits: 7,
    records.codecs: 6,
    records.archives: 1,
    records.sequence_files: 3,
    columnar.tables: 7,
}


def case(seed: int) -> dict[str, Any]:
    pick = Random(seed)
    [family] = pick.choices(list(FAMILIES), list(FAMILIES.values()))
    files, read = family(pick)
    name = f"{family.__module__.rpartition('.')[2]}-{family.__name__}-{seed}"
    read = {
        "paths": ["data"],
        "cores": pick.choice([1, 2, 2, 4]),
        **{key: value for key, value in read.items() if value},
    }
    return {"name": name, "files": files, "read": read}
