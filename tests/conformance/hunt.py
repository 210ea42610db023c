#!/usr/bin/env python3
"""Run random cases through real Spark and through dryread, and report where they differ.

usage: hunt.py [--count N] [--seed N] [--spark4 VERSION] [--spark3 VERSION] [--bin PATH]

Needs Java 17. Each Spark is installed once under target/. The cases that differ are left in
target/hunt/misses.jsonl, with Spark's answers.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from pathlib import Path

import cases

import compare

TARGET = cases.HERE.parent.parent / "target"


def install(version: str) -> Path:
    """The Python of an environment that holds this Spark."""
    home = TARGET / f"spark-{version}"
    if not (home / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", f"pyspark=={version}", "pyarrow"], check=True)
        (home / "installed").touch()
    return home / "bin/python"


def record(pythons: list[Path], path: Path, *flags: str) -> None:
    for python in pythons:
        subprocess.run(
            [python, cases.HERE / "record.py", *flags, path], check=True, env={**os.environ, "LC_ALL": "C.UTF-8"}
        )


def misses(binary: str, path: Path) -> list[cases.Case]:
    return [case for case in cases.load(path) if compare.faults_of(compare.predict_in_full, binary, case)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first case's seed; the others count up from it")
    parser.add_argument("--spark4", default="4.3.0")
    parser.add_argument("--spark3", default="3.5.10")
    parser.add_argument("--bin", default=str(TARGET / "release/dryread"))
    args = parser.parse_args()
    pythons, binary = [install(args.spark4), install(args.spark3)], os.path.abspath(args.bin)
    (TARGET / "hunt").mkdir(exist_ok=True)
    batch, missed = TARGET / "hunt/batch.jsonl", TARGET / "hunt/misses.jsonl"
    subprocess.run([pythons[0], "-m", "generate", str(args.seed), str(args.count), batch], cwd=cases.HERE, check=True)
    record(pythons, batch, "--quick")
    cases.save(missed, misses(binary, batch))
    # A first run cannot tell a difference from an answer that Spark itself does not always give.
    if cases.load(missed):
        record(pythons, missed)
        cases.save(missed, misses(binary, missed))
    left = cases.load(missed)
    for case in left:
        print(f"{case['name']}: {compare.faults_of(compare.predict_in_full, binary, case)[0]}")
    print(f"{args.count - len(left)} of {args.count} agree ({100 * (1 - len(left) / args.count):.1f}%)")
    return int(bool(left))


if __name__ == "__main__":
    sys.exit(main())
