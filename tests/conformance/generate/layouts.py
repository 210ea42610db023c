"""Names, globs, sub-folders and key=value folders."""

from __future__ import annotations

from random import Random
from typing import Any

from .common import Draft, some

NAMES = ["a.csv", "b.csv", "c1.txt", "c2.txt", "B.CSV", "s p.csv", "数据.csv", "part-0"]
ODD_NAMES = [
    "_x.csv",
    ".y.csv",
    "_SUCCESS",
    "_k=1",
    "_metadata",
    "z._COPYING_",
    "~$a.csv",
    "r[1].csv",
    "{q}.csv",
    "t:1.csv",
    "p%20q",
    "m,n",
]
FOLDERS = ["", "", "", "", "", "sub/", "sub/deep/", "_tmp/", ".git/", "other/", "_temporary/"]
GLOBS = [
    "*",
    "*.csv",
    "*/*",
    "{a,b}.csv",
    "c?.txt",
    "[a-b]*",
    "[!a]*",
    "{sub,other}",
    "**",
    "_*",
    "sub/",
    "./sub/../*.csv",
    "r\\[1\\].csv",
    "{,sub/}a.csv",
]
KEY_VALUES = [
    ["1", "2", "007", "-3", "+4"],
    ["1", "3000000000", "1" * 21, "1e3"],
    ["1.5", "2", "NaN", "1d", "3000000000"],
    ["2024-01-31", "2024-02-01", "2024-1-2", "2024-01-31 10%3A20%3A30", "2024-01-31 10%3A20%3A30.5"],
    ["east", "a%20b", "%31", "true", "null", "a=b", "06%3A30%3A00", "中", "%E4%B8%AD"],
]
APIS = ["csv", "csv", "csv", "text", "json", "binaryFile", "textFile", "wholeTextFiles", "newAPIHadoopFile"]


def filled(pick: Random, paths: list[str], api: str) -> dict[str, Any]:
    """Files of different sizes, since the order of equal ones hangs on a hash."""
    files: dict[str, Any] = {}
    for index, path in enumerate(pick.sample(sorted(set(paths)), len(set(paths)))):
        cell = "x" * (index + 1)
        text = f'{{"id":{index},"v":"{cell}"}}\n' if api == "json" else f"id,v\n{index},{cell}\n"
        files[f"data/{path}"] = {"text": text if pick.random() < 0.93 else "", "mtime": 1_700_000_000 + index * 86_400}
    return files


def names(pick: Random) -> Draft:
    api = pick.choice(APIS)
    folders = FOLDERS if pick.random() < 0.6 else [""]
    paths = [
        pick.choice(folders) + pick.choice(NAMES if pick.random() < 0.7 else ODD_NAMES)
        for _ in range(pick.randint(1, 6))
    ]
    choices = [["data"], ["data"], [f"data/{pick.choice(GLOBS)}"], [f"data/{pick.choice(GLOBS)}"], [f"data/{paths[0]}"]]
    read: dict[str, Any] = {
        "api": api,
        "paths": pick.choice(choices) + (pick.choice(choices) if pick.random() < 0.15 else []),
    }
    if api in APIS[:6]:
        rare = {
            "pathGlobFilter": ["*.csv", "{a,c}*"],
            "modifiedAfter": ["2023-11-15T22:13:20"],
            "modifiedBefore": ["2023-11-17T00:00:00"],
            "ignoredPathSegmentRegex": ["^\\.", "", "tmp|txt"],
            "multiLine": ["true"],
        }
        read["options"] = {
            "header": "true",
            **some(pick, 0.3, {"recursiveFileLookup": ["true"]}),
            **some(pick, 0.08, rare),
        }
    else:
        read["conf"] = some(pick, 0.25, {"spark.hadoop.mapreduce.input.fileinputformat.input.dir.recursive": ["true"]})
    return filled(pick, paths, api), read


def partitions(pick: Random) -> Draft:
    api = pick.choice(APIS[:6])
    keys = pick.sample(["k", "m", "id", "_u"], pick.choice([1, 1, 2]))
    pools = [
        pick.choice(KEY_VALUES)[: pick.choice([2, 9])] + pick.choice([[], [], ["__HIVE_DEFAULT_PARTITION__"]])
        for _ in keys
    ]
    paths = []
    for _ in range(pick.randint(1, 4)):
        steps = [
            f"{key}={pick.choice(pool if pick.random() < 0.9 else pick.choice(KEY_VALUES))}"
            for key, pool in zip(keys, pools)
        ]
        if pick.random() < 0.1:
            steps.insert(pick.randint(0, len(steps)), pick.choice(["plain", "j=1", "k=", "=1"]))
        paths.append("/".join([*steps, pick.choice(NAMES[:2])]))
    if pick.random() < 0.15:
        paths.append(pick.choice(["top.csv", "_SUCCESS", "old/a.csv", "_temporary/0/a.csv"]))
    read: dict[str, Any] = {"api": api, "paths": [pick.choice(["data"] * 5 + ["data/*", "data/*/*"])]}
    read["options"] = {
        "header": "true",
        **some(pick, 0.08, {"recursiveFileLookup": ["true"], "mode": ["DROPMALFORMED"]}),
    }
    switches = {
        "spark.sql.sources.partitionColumnTypeInference.enabled": ["false"],
        "spark.sql.files.ignoreInvalidPartitionPaths": ["true"],
    }
    read["conf"] = some(pick, 0.08, switches)
    if api in ("csv", "json") and pick.random() < 0.2:
        read["schema"] = f"{keys[0]} {pick.choice(['string', 'int', 'double', 'date'])}, n int, v string"
    return filled(pick, paths, api), read
