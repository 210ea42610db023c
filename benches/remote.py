#!/usr/bin/env python3
"""Time dryread on a MinIO that it starts on loopback.

usage: remote.py DIR [--bin PATH] [--runs N]     (needs pyspark, boto3 and polars; DIR from `workloads.py DIR big`)

`headers` goes through a proxy that adds 30 ms to each request and counts the bytes. `check` reads 1 GiB straight
from the server, in turn with Polars. Polars' start-up and import time is left out; dryread's counts.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import workloads

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/conformance"))
import servers
from proxy import proxy

OBJECTS = 2_000
POLARS = """
import os, time, polars as pl
names = ("endpoint_url", "access_key_id", "secret_access_key", "region")
options = {f"aws_{name}": os.environ[f"AWS_{name.upper()}"] for name in names} | {"aws_allow_http": "true"}
start = time.perf_counter()
rows = pl.scan_csv("s3://bench/big/orders.csv", storage_options=options, credential_provider=None)
counts = rows.select(pl.all().count()).collect(engine="streaming")
print(time.perf_counter() - start, counts[0, 0])
"""


def timed(command: list[str], env: dict[str, str]) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if done.returncode > 1 or not done.stdout:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def headers(minio: servers.Minio, binary: str, runs: int) -> None:
    client, body = minio.client(), workloads.lines([workloads.COLUMNS, *workloads.rows(2_000, 1)])
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: client.put_object(Bucket="bench", Key=f"many/{n}.csv", Body=body), range(OBJECTS)))
    seconds, most = [], 0
    for _ in range(runs):
        with proxy(minio.endpoint) as slow:
            slow.latency = 0.030
            env = {**minio.env(), "AWS_ENDPOINT_URL": slow.endpoint}
            wall, output = timed([binary, "headers", "s3a://bench/many", "--json"], env)
        if [len(group["files"]) for group in json.loads(output)["groups"]] != [OBJECTS]:
            sys.exit("dryread did not compare every header")
        moved: Counter[str] = Counter()
        for request in (request for request in slow.seen if not request.is_listing):
            moved[request.target] += request.sent
        seconds.append(wall)
        most = max(most, *moved.values())
    each = f"at most {most / 1024:.1f} of each object's {len(body) / 1024:.0f} KiB"
    print(f"headers  {statistics.median(seconds):.2f} s for {OBJECTS} objects, {each}", flush=True)


def check(minio: servers.Minio, binary: str, runs: int, file: Path) -> None:
    minio.client().upload_file(str(file), "bench", "big/orders.csv")
    command = [binary, "check", "s3a://bench/big", "-o", "header=true", "-o", "inferSchema=true", "--json"]
    ours, theirs = [], []
    for _ in range(runs):
        seconds, rows = timed([sys.executable, "-c", POLARS], {**minio.env(), "HOME": str(Path.home())})[1].split()
        wall, output = timed(command, minio.env())
        if json.loads(output)["rows"]["inFiles"] != int(rows) or '"not-checked"' in output:
            sys.exit("dryread did not check every row")
        ours.append(wall)
        theirs.append(float(seconds))
    print(f"check    {statistics.median(ours):.2f} s; Polars {statistics.median(theirs):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--bin", default="target/release/dryread")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    with servers.minio() as minio:
        minio.client().create_bucket(Bucket="bench")
        headers(minio, args.bin, args.runs)
        check(minio, args.bin, args.runs, args.dir / "big/orders.csv")


if __name__ == "__main__":
    main()
