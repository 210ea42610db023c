#!/usr/bin/env python3
"""Try the Windows build under Wine: its paths, the copy, the window with its watcher, and the recorded cases.

packaging/windows/wine.sh builds the program and starts this. The window's picture is left in the Wine prefix.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import cases

import compare

PREFIX = Path(os.environ.get("WINEPREFIX", ""))
NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\\\x00-\x1f]|[. ](/|$)')
Outcome = tuple[str, bool]


def fill(folder: Path) -> None:
    """Two files whose columns are in another order."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "一月.csv").write_text("id,城市,qty\r\n1,北京,4\r\n2,Roma,5\r\n3,Lima,6\r\n", "utf-8")
    (folder / "feb.csv").write_text("id,qty,城市\r\n4,7,Pune\r\n", "utf-8")


def run(program: str, folder: Path, *words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, *words], cwd=folder, capture_output=True, encoding="utf-8", timeout=60, check=False)


def report(program: str, folder: Path, *words: str) -> Any:
    return json.loads(run(program, folder, *words, "--json").stdout or "{}")


def path_outcomes(program: str, drive: Path) -> Iterator[Outcome]:
    deep = "/".join(["long-name-" * 5] * 6)
    for name in ("data", "销售 数据", deep, "root"):
        fill(drive / name)
    for link, target in (("d:", drive), ("e:", drive / "root"), ("unc/server/share", drive)):
        device = PREFIX / "dosdevices" / link
        device.parent.mkdir(parents=True, exist_ok=True)
        device.unlink(missing_ok=True)
        device.symlink_to(target)

    typed = [r"D:\data", "d:/data/", "E:\\", "E:/*.csv", r"D:\data\*.csv", r".\data", r"data\*.csv", "DATA", r"\data"]
    typed += [r"\\server\share\data", r"\\server\share\data\*.csv", r"\\?\D:\data", "file:///D:/data", r"D:\销售 数据"]
    for path in [*typed, f"D:/{deep}"]:
        found = report(program, drive, "check", path)
        rules = [finding["rule"] for finding in found.get("findings", [])]
        yield f"the path {path[:40]}", rules == ["header-order"] and found["rows"]["inSpark"] == 4

    text = run(program, drive, "table", "data").stdout
    yield "text in a pipe is UTF-8 with no colours", "北京" in text and "\x1b" not in text
    for form in ("parquet", "csv"):
        run(program, drive, "fix", r"D:\data", "--copy", f"D:\\副本-{form}", "--format", form)
        found = report(program, drive, "check", f"副本-{form}")
        yield f"the copy as {form}", found.get("verdict") == "clean" and found["rows"]["inSpark"] == 4
    yield "the copy leaves nothing behind", not list(drive.glob(".dryread-*"))
    for place in (r"DATA\copy", "Data"):
        yield f"no copy to {place}", run(program, drive, "fix", "data", "--copy", place).returncode == 2
    yield "the originals are alone", len(list((drive / "data").iterdir())) == 2

    run(program, drive, "fix", r"D:\data", "--script", "read.py")
    yield "the script names the drive", "file:///D:/data" in (drive / "read.py").read_text("utf-8")
    for number, path in enumerate((r"D:\data", "E:\\", r"\\server\share\data")):
        run(program, drive, "init", path, "--output", f"销售 数据\\..\\{number}.toml")
        found = report(program, drive / "data", "check", "--recipe", f"..\\{number}.toml")
        yield f"a recipe finds {path}", found.get("rows", {}).get("inFiles") == 4
    (drive / "data/mar.csv").write_text("id,城市,qty\r\n9,Oslo,5\r\n", "utf-8")
    found = report(program, drive, "check", "DATA/mar.csv", "--against", "data")
    yield "a drop is not held against itself", "overlapping-rows" not in json.dumps(found) and "verdict" in found


def comes_true(holds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 90
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.2)
    return holds()


def window_outcomes(program: str, drive: Path) -> Iterator[Outcome]:
    fill(drive / "watched")
    log = drive / "trace.log"
    with log.open("w") as trace:
        window = subprocess.Popen(
            [program, "watched"], cwd=drive, stderr=trace, env={**os.environ, "DRYREAD_TRACE": "1"}
        )
    try:
        yield "the window draws a report", comes_true(lambda: "report complete" in log.read_text())
        time.sleep(2)
        before = log.read_text().count("report complete")
        (drive / "watched/_mar.csv").write_text("id,城市,qty\n5,Oslo,8\n", "utf-8")
        yield "the watcher sees a new file", comes_true(lambda: log.read_text().count("report complete") > before)
        time.sleep(2)
        subprocess.run(["import", "-window", "root", PREFIX / "window.png"], check=True)
    finally:
        window.kill()
        window.wait()


def fits_windows(case: cases.Case) -> bool:
    """On Windows, Hadoop also takes a backslash in a path for a slash."""
    names = {str(part) for name in case["files"] for part in (Path(name), *Path(name).parents[:-1])}
    has_links = any(isinstance(body, dict) and "symlink" in body for body in case["files"].values())
    has_odd_name = any(NOT_ON_WINDOWS.search(name) for name in names) or "\\" in "".join(case["read"]["paths"])
    return not has_links and not has_odd_name and len({name.lower() for name in names}) == len(names)


def case_outcomes(program: str, every: int) -> Iterator[Outcome]:
    recorded = [case for path in cases.case_files([]) for case in cases.load(path)]
    batch = [{**case, "recordedOn": case["recordedOn"][-1:]} for case in recorded[::every] if fits_windows(case)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, faults in zip(batch, pool.map(lambda case: compare.faults_of(compare.predict, program, case), batch)):
            yield f"the case {case['name']}: {faults[:1]}", not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exe", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth of the recorded cases")
    args = parser.parse_args()
    failed = 0
    # Wine starts and ends its services with the first program and the last, so one stays open.
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(
            ["wine", "cmd"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "TZ": "UTC"},
        ),
    ):
        program, drive = Path(scratch, "dryread"), Path(scratch, "drive")
        program.write_text(f'#!/bin/sh\nexec wine {shlex.quote(str(args.exe.resolve()))} "$@"\n')
        program.chmod(0o755)
        time.sleep(5)
        parts = {
            "paths": path_outcomes(str(program), drive),
            "window": window_outcomes(str(program), drive),
            "cases": case_outcomes(str(program), args.every),
        }
        for part, outcomes in parts.items():
            results = list(outcomes)
            misses = [what for what, holds in results if not holds]
            print(*misses, f"{part}: {len(results) - len(misses)} passed, {len(misses)} failed", sep="\n", flush=True)
            failed += len(misses)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
