"""Runs the upload commands of `dryread cluster` twice, then looks whether the data is at the promised place, once."""

from __future__ import annotations

import glob
import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cluster_bench import Bench

BUCKET = "conformance"
ODD_NAMES = ["x#1", "a%20b", "e[1]", "s p", "b{1,2}", "q?", "it's", "中文"]


@dataclass(frozen=True)
class Upload:
    name: str
    path: str  # as the job has it, so a Hadoop glob
    wanted: tuple[str, ...]
    unwanted: tuple[str, ...] = ()
    target_exists: bool = False
    working_folder: str = "work"
    refused_name: str | None = None  # HDFS cannot hold it, so a finding that names it is a right answer too


def escape(name: str) -> str:
    return re.sub(r"([\\*?\[\]{}])", r"\\\1", name)


PLAIN = ("in/a.csv", "in/b.csv")
UPLOADS = [
    Upload("a folder", "in", PLAIN),
    Upload("a folder, the target exists", "in", PLAIN, target_exists=True),
    Upload("a file", "in/a.csv", PLAIN[:1], PLAIN[1:]),
    Upload("a file, the target exists", "in/a.csv", PLAIN[:1], PLAIN[1:], target_exists=True),
    Upload("matches", "in/*.csv", PLAIN, ("in/c.txt", "in/deep/a.csv")),
    Upload("matches in two folders", "in/*/a.csv", ("in/1/a.csv", "in/2/a.csv"), ("in/1/b.csv",)),
    Upload("a folder of odd names", "in", tuple(f"in/{name}.csv" for name in ODD_NAMES)),
    Upload("matches with odd names", "in/*.csv", tuple(f"in/{name}.csv" for name in ODD_NAMES), ("in/e1.txt",)),
    *(Upload(f"the folder {name}", escape(name), (f"{name}/a.csv",)) for name in ODD_NAMES[:4]),
    *(Upload(f"the file {name}.csv", escape(f"{name}.csv"), (f"{name}.csv",)) for name in ODD_NAMES[:4]),
    Upload("matches in ex [2024]", r"ex \[2024\]/*.csv", ("ex [2024]/a.csv",), ("ex [2024]/b.txt",)),
    Upload("matches, working in ex [2024]", "*.csv", ("a.csv",), ("b.txt",), working_folder="ex [2024]"),
    Upload("a folder with t_10:30.csv", "in", ("in/a.csv", "in/t_10:30.csv"), refused_name="t_10:30.csv"),
]


def upload_twice(bench: Bench, case: Upload, target: str, name: str) -> str | None:
    """The path that the corrected line gives the job, if there is anything to look for."""
    folder = bench.new_folder([*case.wanted, *case.unwanted], case.working_folder)
    line = bench.line(f"job.py {shlex.quote(case.path)}")
    answer = bench.ask(folder, line, "--path", case.path, "--upload-to", target)
    is_told = case.refused_name and any(case.refused_name in finding["message"] for finding in answer["findings"])
    for run in ("first", "second"):
        failure = bench.prepare(folder, answer["commands"]) if answer["commands"] else "there are none"
        if failure and is_told and target.startswith("hdfs:"):
            bench.claim(f"{name}: the refused name is reported", True, None)
            return None
        bench.claim(f"{name}: the commands work the {run} time", not failure, failure)
        if failure and run == "first":
            return None
    return shlex.split(answer["submit"])[-1]


def check_hdfs(bench: Bench) -> None:
    # Each case has a tree of its own, so that a stray copy beside the target is seen too.
    trees = {case: f"{bench.hdfs.uri}/uploads/{number}" for number, case in enumerate(UPLOADS)}
    folder = bench.new_folder()
    existing = [f"{tree}/target" for case, tree in trees.items() if case.target_exists]
    if failure := bench.prepare(folder, [f"hdfs dfs -mkdir -p {shlex.join(existing)}"]):
        raise RuntimeError(failure)
    promised = {
        case: path
        for case, tree in trees.items()
        if (path := upload_twice(bench, case, f"{tree}/target", f"to HDFS, {case.name}"))
    }
    plan = [question for case, path in promised.items() for question in (("read", path), ("tree", trees[case]))]
    seen = bench.submit(folder, bench.line("job.py"), plan)
    if seen.failure:
        raise RuntimeError(seen.failure)
    for case, path in promised.items():
        rows, tree = seen.results["read", path], seen.results["tree", trees[case]]
        bench.claim(f"to HDFS, {case.name}: Spark reads it at {path}", rows.get("value") == sorted(case.wanted), rows)
        bench.claim(f"to HDFS, {case.name}: it is there once", len(tree.get("value", ())) == len(case.wanted), tree)


def check_s3(bench: Bench) -> None:
    """PySpark has no S3 connector, so the bucket is copied back and the promised path is followed in the copy."""
    copy = bench.new_folder()
    if failure := bench.prepare(copy, [f"aws s3 mb s3://{BUCKET}"]):
        raise RuntimeError(failure)
    promised = {
        number: path
        for number, case in enumerate(UPLOADS)
        if not case.target_exists  # S3 has no folders
        and (path := upload_twice(bench, case, f"s3a://{BUCKET}/{number}/target", f"to S3, {case.name}"))
    }
    if failure := bench.prepare(copy, [f"aws s3 cp --recursive s3://{BUCKET} ."]):
        raise RuntimeError(failure)
    for number, path in promised.items():
        case = UPLOADS[number]
        pattern = re.sub(r"\\(.)", lambda found: glob.escape(found[1]), path.removeprefix(f"s3a://{BUCKET}/"))
        matches = [copy / match for match in glob.glob(pattern, root_dir=copy)]
        files = [file for match in matches for file in (match.iterdir() if match.is_dir() else [match])]
        rows = sorted(file.read_text() for file in files if file.is_file())
        keys = sorted(str(file.relative_to(copy)) for file in Path(copy, str(number)).rglob("*") if file.is_file())
        bench.claim(f"to S3, {case.name}: it is at {path}", rows == sorted(case.wanted), rows)
        bench.claim(f"to S3, {case.name}: it is there once, and nothing else", len(keys) == len(case.wanted), keys)


def check_whole_remedy(bench: Bench) -> None:
    """Two paths and no --upload-to: the commands and the corrected line, just as printed."""
    folder = bench.new_folder([*PLAIN, "more/c.csv"])
    answer = bench.ask(folder, bench.line("job.py in more"), "--path", "in", "--path", "more")
    for run in ("first", "second"):
        failure = bench.prepare(folder, answer["commands"])
        bench.claim(f"two folders: the commands work the {run} time", not failure, failure)
        seen = bench.submit(folder, answer["submit"])
        is_read = seen.arguments == [{"value": list(PLAIN)}, {"value": ["more/c.csv"]}]
        bench.claim(f"two folders: the corrected line reads them the {run} time", is_read, seen)


def checks(bench: Bench) -> Iterator[tuple[str, Callable[[], None]]]:
    yield "upload to HDFS", partial(check_hdfs, bench)
    yield "upload to S3", partial(check_s3, bench)
    yield "upload, then the corrected line", partial(check_whole_remedy, bench)
