#!/usr/bin/env python3
"""Hold `dryread cluster` to a real standalone cluster, a real HDFS and MinIO, all started here on loopback.

usage: real_cluster.py --bin PATH [--only REGEX]     (--only picks checks by name, such as "^upload" or "^ship")

Run it with the Python of a venv that has PySpark. It needs Linux with unshare, a JDK and micromamba.
"""

from __future__ import annotations

import argparse
import re
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import cluster_shipments
import cluster_uploads
import pyspark
import servers
from cluster_bench import Bench, write_files

DATA = ["in/a.csv", "in/b.csv", "x#1/a.csv", "a%20b/a.csv", "e[1]/a.csv", "s p/a.csv", "colon/t_10:30.csv"]
# {here} is the working folder, {hdfs} the name node's URI.
PATHS = [
    *("in", "./in/../in/", "in/*.csv", "in/{{a,b}}.csv", "gone", "~/in", "shipped.csv", "{here}/in", "/paths/in"),
    *("file:{here}/in", "file://{here}/in", "FILE://{here}/in", "file:/{here}/in", "file://localhost{here}/in"),
    *("file:in", "local:{here}/in", "D:/in", "x#1", "a%20b", "s p", "s%20p", "e[1]", r"e\[1\]", "file://{here}/s%20p"),
    *("colon", "colon/*.csv", "colon/t_10:30.csv", "{hdfs}/paths/in", "{hdfs}/paths/in/*.csv", "{hdfs}/paths/x#1"),
    *("{hdfs}/paths/t_10:30.csv", "hdfs:///paths/in", "hdfs:/paths/in", "hdfs:paths/in"),
]
LINES = [
    "spark-submit --master {master} --files in/*.csv job.py",
    "spark-submit --master {master} --deploy-mode cluster job.py",
    "spark-submit --master {master} --no-such-option x job.py",
    "spark-submit --master 'local-cluster[2,1,1024]' job.py",
    "pyspark --master {master} --deploy-mode cluster",
    "pyspark --master {master}",
]
LINES_OF_SPARK_4 = ["spark-submit --master {master} --driver-default-class-path in job.py"]


def tidy(uri: str, bench: Bench) -> str:
    """One spelling for one place: Hadoop prints file:/x, and hdfs:///x is on the default name node."""
    return re.sub(r"(?i)^file:/+", "file:///", uri).replace("hdfs:///", f"{bench.hdfs.uri}/").rstrip("/")


def check_paths(bench: Bench, name: str, flags: str, forms: list[str], working_folder: str = "work") -> None:
    folder = bench.new_folder(DATA, working_folder)
    shipped = bench.new_folder(["shipped.csv"]) / "shipped.csv"
    line = bench.line(f"{flags} --files {shipped} job.py")
    paths = {form: form.format(here=folder, hdfs=bench.hdfs.uri) for form in forms}
    plan = [(action, path) for path in paths.values() for action in ("qualify", "list", "read")]
    seen = bench.submit(folder, line, plan)
    if seen.failure:
        raise RuntimeError(seen.failure)
    for form, path in paths.items():
        answer = bench.ask(folder, line, "--path", path)
        said, label = answer["paths"][0], f"{name}, path {form}"
        qualified, listed, read = (seen.results[action, path] for action in ("qualify", "list", "read"))
        if "error" in qualified:
            bench.claim(f"{label}: it is malformed ({answer['verdict']})", answer["verdict"] == "fails", qualified)
        elif said["storage"] is None:
            bench.claim(f"{label}: it is malformed", "error" in listed, listed)
        else:
            resolved = tidy(bench.fill_in(said["resolved"]), bench)
            bench.claim(f"{label}: resolved is {resolved}", resolved == tidy(qualified["value"], bench), qualified)
        if said["storage"] == "shared" and "value" in qualified:
            # Shared storage is not looked at, so a missing file is no wrong claim. Any other failure is.
            is_fine = "value" in read or "PATH_NOT_FOUND" in read["error"]
            bench.claim(f"{label}: shared ({answer['verdict']})", is_fine or answer["verdict"] == "fails", read)
        elif said["storage"] == "local":
            for key, result in (("driverSees", listed), ("executorsSee", read)):
                bench.claim(f"{label}: {key} is {said[key]}", said[key] == bool(result.get("value")), result)


def check_line(bench: Bench, form: str) -> None:
    """dryread finds an error just when the job does not run, and a line that it changes runs."""
    folder, line = bench.new_folder(DATA), form.format(master=bench.cluster.url)
    plan = [("executor", "import os")]
    answer, seen = bench.ask(folder, line), bench.submit(folder, line, plan)
    verdict, corrected = answer["verdict"], answer["submit"]
    bench.claim(f"{form} ({verdict})", (verdict == "fails") == bool(seen.failure), seen.failure or "it ran")
    if shlex.split(corrected) != shlex.split(line):
        for run in ("first", "second"):
            failure = bench.prepare(folder, answer["commands"]) or bench.submit(folder, corrected, plan).failure
            bench.claim(f"{form}, corrected to {corrected}, {run} run", not failure, failure)
            if failure:
                break


def checks(bench: Bench) -> Iterator[tuple[str, Callable[[], None]]]:
    yield from cluster_uploads.checks(bench)
    for name, flags, forms, working_folder in [
        ("defaultFS file:///", "", PATHS, "work"),
        ("defaultFS on HDFS", f"--conf spark.hadoop.fs.defaultFS={bench.hdfs.uri}", PATHS, "work"),
        ("working in ex [2024]", "", ["in", "in/*.csv"], "ex [2024]"),
    ]:
        yield f"paths, {name}", partial(check_paths, bench, name, flags, forms, working_folder)
    yield from cluster_shipments.checks(bench)
    for form in LINES + (LINES_OF_SPARK_4 if int(pyspark.__version__.split(".")[0]) >= 4 else []):
        yield f"line {form}", partial(check_line, bench, form)


def lay_out(bench: Bench) -> None:
    """HDFS gets the data at /paths, and in the user's home folder for relative paths."""
    folder = bench.everywhere / "paths"
    write_files(folder, [name for name in DATA if ":" not in name])
    home = f"{bench.hdfs.uri}/user/USER/"
    commands = [f"hdfs dfs -put {folder} {bench.hdfs.uri}/", f"hdfs dfs -mkdir -p {home}", f"hdfs dfs -put in {home}"]
    if failure := bench.prepare(folder, commands):
        raise RuntimeError(failure)
    cluster_shipments.lay_out(bench)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bin", type=Path, required=True)
    parser.add_argument("--only", default="", type=re.compile)
    args = parser.parse_args()
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cluster-")))
        hidden, everywhere, tools = root / "hidden", root / "everywhere", root / "tools"
        hidden.mkdir()
        servers.write_aws_shim(tools, stack.enter_context(servers.minio()))
        hdfs = stack.enter_context(servers.hdfs())
        cluster = stack.enter_context(servers.standalone(hidden))
        bench = Bench(args.bin.resolve(), cluster, hdfs, hidden, everywhere, tools)
        lay_out(bench)
        with ThreadPoolExecutor(2) as pool:
            started = {name: pool.submit(check) for name, check in checks(bench) if args.only.search(name)}
            try:
                for name, check in started.items():
                    if error := check.exception():
                        bench.claim(f"{name}: the check itself broke", False, repr(error))
            finally:
                pool.shutdown(cancel_futures=True)
    print(f"real cluster on Spark {pyspark.__version__}: {sum(bench.passed)} of {len(bench.passed)} claims hold")
    sys.exit(not (bench.passed and all(bench.passed)))


if __name__ == "__main__":
    main()
