"""Reads the paths in its arguments, tries what the variable PLAN lists, and prints what it saw."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable
from typing import Any

from pyspark import SparkFiles
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
context: Any = spark.sparkContext
plan = json.loads(os.environ["PLAN"])


def attempt(action: Callable[[Any], Any], argument: Any) -> dict[str, Any]:
    try:
        return {"value": action(argument)}
    except Exception as error:  # noqa: BLE001 - what is raised is the result
        lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("An error occurred")]
        return {"error": f"{type(error).__name__}: {''.join(lines[:1])[:200]}"}


def run_snippet(code: str) -> Any:
    names = {"os": os, "SparkFiles": SparkFiles}
    if re.match(r"import ", code):
        exec(code, names)  # noqa: S102 - an import statement is what a user would write
        return True
    value = eval(code, names)
    return sorted(value) if isinstance(value, list) else value.read()


def locate(path: str) -> tuple[Any, Any]:
    """The very steps by which Spark's DataSource qualifies a path."""
    parsed = context._jvm.org.apache.hadoop.fs.Path(path)
    system = parsed.getFileSystem(context._jsc.hadoopConfiguration())
    return system, system.makeQualified(parsed)


def list_tree(path: str) -> list[str]:
    system, folder = locate(path)
    files, found = system.listFiles(folder, True), []
    while files.hasNext():
        found.append(files.next().getPath().toString().removeprefix(path))
    return sorted(found)


def on_executor(code: str) -> Any:
    return context.parallelize([code], 1).map(lambda text: attempt(run_snippet, text)).collect()[0]


def class_on_executor(name: str) -> Any:
    spark.udf.registerJavaFunction("probe", name, "string")  # This loads it on the driver.
    return spark.sql("select probe(id) from range(0, 1, 1, 1)").collect()[0][0]


ACTIONS: dict[str, Callable[[str], Any]] = {
    "qualify": lambda path: locate(path)[1].toString(),
    "list": lambda path: spark.read.text(path).inputFiles(),
    "read": lambda path: sorted(row[0] for row in spark.read.text(path).collect()),
    "tree": list_tree,
    "driver": run_snippet,
    "class": class_on_executor,
}
seen = {"arguments": [attempt(ACTIONS["read"], path) for path in sys.argv[1:]]}
seen["results"] = [on_executor(text) if kind == "executor" else attempt(ACTIONS[kind], text) for kind, text in plan]
print("\nobserved", json.dumps(seen), flush=True)
spark.stop()
