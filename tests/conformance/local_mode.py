#!/usr/bin/env python3
"""Hold `dryread cluster` and slices.json to what the installed PySpark does in local mode.

usage: local_mode.py --bin PATH [--record]     (--record writes slices.json anew)
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import pyspark
from py4j.protocol import Py4JJavaError
from pyspark.errors.exceptions.captured import CapturedException
from record import start_spark

SLICES = Path(__file__).resolve().with_name("slices.json")
ON_LOOPBACK = ["--master", "local[1]", "-c", "spark.driver.host=127.0.0.1", "-c", "spark.ui.enabled=false"]
SHIPMENTS = [
    ["--files", "in/*.csv,same/a.csv,z.zip", "--archives", "y.zip#env,x.zip"],
    ["--files", "in/a.csv#b.csv"],
    ["--files", "in/a.csv,other/a.csv"],
    ["--files", "gone.csv"],
    ["--files", "in"],
]
# It runs the very lines that dryread suggests.
JOB = """
import json, os, sys
from pyspark import SparkContext, SparkFiles
sc = SparkContext()
for file in json.loads(sys.argv[1]):
    eval(file["onDriver"])
    sc.parallelize([file["onExecutor"]], 1).foreach(lambda code: eval(code, {"os": os, "SparkFiles": SparkFiles}))
root = SparkFiles.getRootDirectory()
print("arrived", json.dumps({name: os.path.isdir(os.path.join(root, name)) for name in os.listdir(root)}))
"""


def lay_out(root: Path) -> None:
    for name, text in {"in/a.csv": "1", "in/c.csv": "3", "same/a.csv": "1", "other/a.csv": "2", "job.py": JOB}.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    for name in ("x.zip", "y.zip", "z.zip"):
        with zipfile.ZipFile(root / name, "w") as archive:
            archive.writestr("inner.txt", name)


def ask(binary: Path, root: Path, words: list[str]) -> Any:
    run = subprocess.run([binary, "cluster", "--json", *words], cwd=root, capture_output=True, check=False)
    return json.loads(run.stdout)


def check_shipment(binary: Path, root: Path, flags: list[str]) -> bool:
    """Either all arrives as dryread says, or dryread finds an error and Spark fails or sends nothing."""
    answer = ask(binary, root, flags)
    expected = [] if answer["verdict"] == "fails" else answer["shipped"]
    submit = Path(pyspark.__file__).parent / "bin" / "spark-submit"
    home = {"SPARK_HOME": str(submit.parents[1]), "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    command = [str(submit), *ON_LOOPBACK, *flags, "job.py", json.dumps(expected)]
    run = subprocess.run(command, cwd=root, env={**os.environ, **home}, capture_output=True, text=True, check=False)
    lines = [line.removeprefix("arrived ") for line in run.stdout.splitlines() if line.startswith("arrived ")]
    arrived = json.loads(lines[0]) if lines else {}
    return arrived == {file["name"]: file["unpacked"] for file in expected}


def check_path(spark: Any, binary: Path, root: Path, path: str) -> bool:
    try:
        is_read = spark.read.text(path).count() > 0
    except (Py4JJavaError, CapturedException):  # what Spark raises is the result
        is_read = False
    return bool(ask(binary, root, ["--path", path])["paths"][0]["executorsSee"] == is_read)


def observe_slices(spark: Any, items: int, slices: int) -> dict[str, Any]:
    context, numbers = spark.sparkContext, list(range(items))
    coalesced = context._jsc.parallelize(numbers, items).coalesce(slices)
    return {
        "items": items,
        "slices": slices,
        "list": context.parallelize(numbers, slices).glom().map(len).collect(),
        "range": context.parallelize(range(items), slices).glom().map(len).collect(),
        "jvm": [len(part) for part in context._jsc.parallelize(numbers, slices).glom().collect()],
        "coalesce": [len(part) for part in coalesced.glom().collect()],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True)
    parser.add_argument("--record", action="store_true")
    args = parser.parse_args()
    binary, results = args.bin.resolve(), {}
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        lay_out(root)
        for flags in SHIPMENTS:
            results[" ".join(flags)] = check_shipment(binary, root, flags)
        os.chdir(root)
        spark = start_spark()
        forms = ["{}/in", "file:{}/in", "file://{}/in", "FILE://{}/in/*.csv", "file:/{}/in", "file://localhost{}/in"]
        for path in [*forms, "in", "./in/../in", "a.csv", "file:in", "~/in", "D:/in", "D:\\in", "file:///D:/in", ""]:
            results[f"path {path}"] = check_path(spark, binary, root, path.format(root))
        slices = [observe_slices(spark, *sizes) for sizes in [(10, 4), (3, 5), (10, 3), (23, 7), (24, 8), (1, 1)]]
    if args.record:
        SLICES.write_text("[\n" + ",\n".join(json.dumps(case) for case in slices) + "\n]\n")
    results["slices"] = slices == json.loads(SLICES.read_text())
    failed = [name for name, passed in results.items() if not passed]
    print(f"local mode on Spark {spark.version}: {len(results) - len(failed)} passed, failed: {failed}")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
