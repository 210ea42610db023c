#!/usr/bin/env python3
"""Put the recorded cases on a real MinIO or HDFS, and hold dryread to what real Spark reads from there.

usage: stores.py {s3,hdfs,kerberos} [--bin PATH] [--only TEXT] [--every N] [CASES.jsonl ...]

Run it with the Python of a venv that has PySpark, numpy and boto3. It starts the servers on loopback.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cases
import record
import servers

import compare

LARGEST_FILE = 80 << 20
Put = Callable[[str, bytes | None], None]  # None makes a folder


def cases_of_stores() -> list[cases.Case]:
    """What only a store can show. They have no local answer, so they stand in no case file."""
    rows = "id,n\n" + "1,22222\n" * 700
    alike = {f"data/{name}": "id,n\n1,2\n" for name in ("a/x.csv", "a-b/x.csv", "a.b/x.csv")}
    drafts: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
        "markers": ({"data": {"folder": True}, "data/old": {"folder": True}, "data/a.csv": rows}, {}),
        "old-markers": ({"data/old_$folder$": "", "data/a.csv": rows}, {}),
        "only-a-marker": ({"data": {"folder": True}}, {}),
        "byte-order": ({"data/a.csv": "x,y\n1,2\n", "data/B.csv": "y,x\n3,4\n"}, {}),
        "folder-order": (alike, {"options": {"recursiveFileLookup": "true"}}),
        "odd-names": ({f"data/{name}.csv": rows for name in ("a b", "c+d", "e%20f", "g#h", "i?j", "k&l", "北京")}, {}),
        "pages": ({f"data/{n:04}.csv": f"id\n{n}\n" for n in range(1_050)}, {"planOnly": True, "schema": "id int"}),
        "blocks": ({"data/a.block-1024.txt": rows, "data/b.block-2048.txt": rows}, {"api": "textFile"}),
        "large": ({"data/a.txt": {"size": 75 << 20}}, {"api": "textFile", "planOnly": True}),
    }
    usual = {"api": "csv", "paths": ["data"], "cores": 2}
    return [{"name": name, "files": files, "read": {**usual, **read}} for name, (files, read) in drafts.items()]


def can_hold(case: cases.Case, store: str) -> bool:
    specs = [body for body in case["files"].values() if isinstance(body, dict)]
    is_refused = store == "hdfs" and any(":" in name for name in case["files"])
    return not is_refused and not any("symlink" in spec or spec.get("size", 0) > LARGEST_FILE for spec in specs)


def s3_writer(server: servers.Minio) -> Put:
    client = server.client()
    client.create_bucket(Bucket="cases")

    def put(path: str, body: bytes | None) -> None:
        client.put_object(Bucket="cases", Key=path if body is not None else f"{path}/", Body=body or b"")

    return put


def hdfs_writer(spark: Any, uri: str) -> Put:
    """A name such as `a.block-1024.txt` gets blocks of that size."""
    hadoop_path = spark._jvm.org.apache.hadoop.fs.Path
    files = hadoop_path(f"{uri}/").getFileSystem(spark.sparkContext._jsc.hadoopConfiguration())

    def put(path: str, body: bytes | None) -> None:
        if body is None:
            files.mkdirs(hadoop_path(f"/{path}"))
            return
        block = int(path.partition(".block-")[2].partition(".")[0] or 128 << 20)
        stream = files.createFile(hadoop_path(f"/{path}")).recursive().replication(1).blockSize(block).build()
        stream.write(bytearray(body))
        stream.close()

    return put


def faults_at(root: str, case: cases.Case, spark: Any, binary: str) -> list[str]:
    read, version = case["read"], cases.version_key(spark.version)
    seen = record.observe_at(spark, read, root)
    # A store lists in one order, but Spark still orders folders by a hash, and merges types as its tasks end.
    folders = {Path(name).parent for name in case["files"]}
    can_vary = len(folders) > 1 or read["api"] == "wholeTextFiles" or "inferSchema" in read.get("options", {})
    if can_vary and "spark" in case:
        local = cases.expected(case, version)
        seen["anyOrder"], seen["dependsOnListing"] = local.get("anyOrder", []), local.get("dependsOnListing", [])
        seen.update({field: cases.in_any_order(field, seen[field]) for field in seen["anyOrder"] if field in seen})
        seen = {field: value for field, value in seen.items() if field not in seen["dependsOnListing"]}
    placed = {**case, "read": {**read, "paths": [f"{root}/{path}" for path in read["paths"]]}, "spark": {"4": seen}}
    try:
        return list(compare.predict(binary, placed, version, Path.cwd()))
    except (ValueError, subprocess.TimeoutExpired) as error:
        return [f"no usable answer: {error}"]


def faults_of_refusal(root: str, binary: str) -> list[str]:
    """A known limit: dryread cannot list a key with a control character, and must say so."""
    done = subprocess.run([binary, "predict", f"{root}/data"], capture_output=True, text=True, check=False)
    return [] if done.returncode == 2 and "control character" in done.stderr else [done.stdout + done.stderr]


def outcomes(batch: list[cases.Case], base: str, put: Put, spark: Any, binary: str) -> Iterator[tuple[str, list[str]]]:
    for number, case in enumerate(batch):
        for name, body in case["files"].items():
            spec = body if isinstance(body, dict) else {}
            put(f"c{number}/{name}", None if "folder" in spec else cases.content(body) + bytes(spec.get("size", 0)))
        root = f"{base}/c{number}"
        is_unlistable = base.startswith("s3a:") and any(min(name) < " " for name in case["files"])
        yield case["name"], faults_of_refusal(root, binary) if is_unlistable else faults_at(root, case, spark, binary)
    if base.startswith("s3a:"):
        yield "plain-s3", faults_at(f"s3{base.removeprefix('s3a')}/c0", batch[0], spark, binary)


def kerberos_outcomes(binary: str) -> Iterator[tuple[str, list[str]]]:
    with servers.kerberos() as realm, servers.hdfs(realm=realm) as hdfs:
        env = {**os.environ, **realm.env, "HADOOP_CONF_DIR": str(hdfs.conf)}
        put = [str(hdfs.bin / "hdfs"), "dfs", "-put", "-", "/a.csv"]
        java = {**env, "JDK_JAVA_OPTIONS": " ".join(realm.java_flags())}
        subprocess.run(put, input=b"id,n\n1,2\n", env=java, capture_output=True, check=True)

        check = [binary, "check", "hdfs:///a.csv", "--json"]
        done = subprocess.run(check, env=env, capture_output=True, text=True, check=False)
        is_read = done.returncode == 0 and json.loads(done.stdout)["rows"]["inSpark"] == 1
        yield "with-a-ticket", [] if is_read else [done.stdout + done.stderr]
        done = subprocess.run(check, env={**env, "KRB5CCNAME": "MEMORY:"}, capture_output=True, text=True, check=False)
        yield "without-a-ticket", [] if done.returncode == 2 and "kinit" in done.stderr else [done.stdout + done.stderr]


def run(store: str, batch: list[cases.Case], binary: str) -> Iterator[tuple[str, list[str]]]:
    if store == "kerberos":
        yield from kerberos_outcomes(binary)
    elif store == "s3":
        with servers.minio() as minio:
            os.environ.update(minio.env())
            spark = record.start_spark(minio.spark_settings())
            yield from outcomes(batch, "s3a://cases", s3_writer(minio), spark, binary)
    else:
        with servers.hdfs() as hdfs:
            os.environ["HADOOP_CONF_DIR"] = str(hdfs.conf)
            spark = record.start_spark()
            yield from outcomes(batch, hdfs.uri, hdfs_writer(spark, hdfs.uri), spark, binary)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", choices=("s3", "hdfs", "kerberos"))
    parser.add_argument("files", nargs="*")
    parser.add_argument("--bin", default="target/release/dryread")
    parser.add_argument("--only", default="", help="cases whose name holds this text")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth of the recorded cases")
    args = parser.parse_intermixed_args()
    for name in [name for name in os.environ if name.startswith(("AWS_", "HADOOP_"))]:
        del os.environ[name]

    recorded = [case for path in cases.case_files(args.files) for case in cases.load(path)]
    recorded = [case for case in recorded if servers.pyspark.__version__ in case.get("recordedOn", [])]
    batch = [case for case in cases_of_stores() + recorded[:: args.every] if args.only in case["name"]]
    held = [case for case in batch if can_hold(case, args.store)]
    passed = failed = 0
    for name, faults in run(args.store, held, os.path.abspath(args.bin)):
        if faults:
            print(f"{name}: {faults[0]}", flush=True)
        passed, failed = passed + (not faults), failed + bool(faults)
    print(f"{args.store}: {passed} passed, {failed} failed; the store cannot hold {len(batch) - len(held)}")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
