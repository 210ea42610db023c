#!/usr/bin/env python3
"""Run random cases through real Spark and through dryread, and report where they differ.

usage: hunt.py [--count N] [--seed N] [--mix NAME] [--spark LIST] [--again] [--bin PATH]

Needs Java 17. Each Spark is installed once under target/. The cases that differ are left in
target/hunt/misses.jsonl, with Spark's answers.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cases

import compare

TARGET = cases.HERE.parent.parent / "target"
BATCH, MISSES = TARGET / "hunt/batch.jsonl", TARGET / "hunt/misses.jsonl"
# A case stores the other releases' answers as differences from this one's. It also runs the generator.
BASE = "4.3.0"
RELEASES = f"{BASE},4.2.1,4.1.4,4.0.5,3.5.10"
# fastavro takes its snappy and zstd codecs from the last two.
WRITERS = ["pyarrow", "duckdb", "fastavro", "cramjam", "backports.zstd"]
# Java takes the encoding of file names from the locale.
UTF8 = {**os.environ, "LC_ALL": "C.UTF-8"}
CLEAN = "called clean"


def install(release: str) -> Path:
    """The Python of an environment that holds this Spark. Pip leaves alone what is there already."""
    home = TARGET / f"spark-{release}"
    python = home / "bin/python"
    if not (home / "bin/pip").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
    packages = [f"pyspark=={release}", *(WRITERS if release == BASE else [])]
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages], check=True)
    return python


def record(pythons: list[Path], path: Path, *flags: str) -> None:
    for python in pythons:
        subprocess.run([python, cases.HERE / "record.py", *flags, path], check=True, env=UTF8)


def faults_on(release: str, judge: compare.Judge, binary: str, case: cases.Case) -> list[str]:
    return compare.faults_of(judge, binary, {**case, "recordedOn": [release]})


def called_clean(binary: str, case: cases.Case, version: str, root: Path) -> Iterator[str]:
    _, got = compare.run([binary, "check", *compare.flags(case["read"], version), "--json"], root)
    if got["verdict"] == "clean":
        yield CLEAN


def is_unsteady(case: cases.Case, release: str) -> bool:
    """Whether Spark's answer changed from run to run. Only the part that did not is compared."""
    expected = cases.expected(case, cases.version_key(release))
    return "dependsOnListing" in expected or "unsteady" in expected.get("error", {})


def record_batch(releases: list[str], seed: int, count: int, mix: str, binary: str) -> None:
    pythons = [install(release) for release in releases]
    BATCH.parent.mkdir(exist_ok=True)
    arguments = [str(seed), str(count), str(BATCH), mix]
    subprocess.run([pythons[0], "-m", "generate", *arguments], cwd=cases.HERE, check=True, env=UTF8)
    record(pythons, BATCH, "--quick")
    batch = cases.load(BATCH)
    # A first run cannot tell a difference from an answer that Spark itself does not always give.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = pool.map(partial(compare.faults_of, compare.predict_in_full, binary), batch)
    if doubtful := [case for case, found in zip(batch, faults) if found]:
        cases.save(MISSES, doubtful)
        record(pythons, MISSES)
        settled = {case["name"]: case for case in cases.load(MISSES)}
        cases.save(BATCH, (settled.get(case["name"], case) for case in batch))


def report(releases: list[str], binary: str) -> int:
    """Print each miss, then each release's score. Returns the number of cases missed."""
    batch, missed, scores = cases.load(BATCH), set(), []
    for release in releases:
        recorded = [case for case in batch if release in case.get("recordedOn", [])]
        agree, clean = len(recorded), 0
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            answers = pool.map(partial(faults_on, release, compare.predict_in_full, binary), recorded)
        for case, faults in zip(recorded, answers):
            if faults:
                unseen = any(fault.endswith(CLEAN) for fault in faults_on(release, called_clean, binary, case))
                print(f"{case['name']}{f' ({CLEAN})' if unseen else ''}: {faults[0]}")
                missed.add(case["name"])
                agree, clean = agree - 1, clean + unseen
        if recorded:
            share = f"{agree} of {len(recorded)} agree ({agree / len(recorded):.1%})"
            unsteady = sum(is_unsteady(case, release) for case in recorded)
            scores.append(f"Spark {release}: {share}, {clean} wrong and {CLEAN}; Spark itself varies on {unsteady}")
    if not scores:
        sys.exit(f"{BATCH} has no case that was recorded on these releases")
    cases.save(MISSES, (case for case in batch if case["name"] in missed))
    print("\n".join(scores))
    return len(missed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first case's seed; the others count up from it")
    parser.add_argument("--mix", choices=["usual", "xml"], default="usual", help="the formats of the cases")
    parser.add_argument("--spark", default=RELEASES, metavar="LIST", help=f"releases; {BASE} always comes first")
    parser.add_argument("--again", action="store_true", help="only compare the last recorded batch again")
    parser.add_argument("--bin", default=str(TARGET / "release/dryread"))
    args = parser.parse_args()
    releases, binary = list(dict.fromkeys([BASE, *args.spark.split(",")])), os.path.abspath(args.bin)
    if not os.path.isfile(binary):
        parser.error(f"{binary} does not exist; build it first")
    if not args.again:
        record_batch(releases, args.seed, args.count, args.mix, binary)
    elif not BATCH.exists():
        parser.error("no batch has been recorded yet")
    return int(report(releases, binary) > 0)


if __name__ == "__main__":
    sys.exit(main())
