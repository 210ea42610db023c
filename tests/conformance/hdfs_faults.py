#!/usr/bin/env python3
"""Read a real HDFS that has silent nodes and open files, and hold dryread to the truth or to a clear message.

usage: hdfs_faults.py [--bin PATH] [--only TEXT]

Run it with the Python of a venv that has PySpark. Its NameNode takes port 8020 on loopback, which must be free.
"""

from __future__ import annotations

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import record
import servers
from trials import Trials

PORT, BLOCK, ROWS = 8020, 1024, 1_000
TABLE = ("id,note\n" + "".join(f"{n},old\n" for n in range(ROWS))).encode()


@dataclass
class Bench:
    binary: str
    hdfs: servers.Hdfs
    spark: Any

    def create(self, path: str, body: bytes, block: int = BLOCK) -> Any:
        """The open stream of a new file with two replicas."""
        place = self.spark._jvm.org.apache.hadoop.fs.Path(f"{self.hdfs.uri}{path}")
        files = place.getFileSystem(self.spark.sparkContext._jsc.hadoopConfiguration())
        stream = files.createFile(place).recursive().replication(2).blockSize(block).build()
        stream.write(bytearray(body))
        return stream

    def check(self, path: str, settings: dict[str, str] | None = None) -> Any:
        with tempfile.TemporaryDirectory() as conf:
            servers.write_site(Path(conf, "core-site.xml"), settings or {})
            env = {"HADOOP_CONF_DIR": conf, "HOME": conf}
            command = [self.binary, "check", path, "--json"]
            done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300, check=False)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def is_whole(self, path: str, settings: dict[str, str] | None = None) -> None:
        report = self.check(path, settings)
        assert (report["verdict"], report["rows"]["inSpark"]) == ("clean", ROWS), report


def no_port_means_8020(bench: Bench) -> None:
    host = f"hdfs://{servers.LOOPBACK}"
    bench.is_whole(f"{host}/sound")
    bench.is_whole("hdfs:///sound", {"fs.defaultFS": host})


def a_silent_name_node_is_passed_over(bench: Bench) -> None:
    with socket.create_server((servers.LOOPBACK, 0)) as silent:
        ports = {"a": silent.getsockname()[1], "b": PORT}
        nodes = {f"dfs.namenode.rpc-address.pair.{name}": f"{servers.LOOPBACK}:{port}" for name, port in ports.items()}
        bench.is_whole("hdfs:///sound", {"fs.defaultFS": "hdfs://pair", "dfs.ha.namenodes.pair": "a,b", **nodes})


def a_silent_data_node_is_passed_over(bench: Bench) -> None:
    """The NameNode shuffles the replicas of each block, so the silent one comes first for some."""
    node = bench.hdfs.data_nodes[0]
    node.send_signal(signal.SIGSTOP)
    try:
        bench.is_whole(f"{bench.hdfs.uri}/sound")
    finally:
        node.send_signal(signal.SIGCONT)


def an_open_file_is_named(bench: Bench) -> None:
    flags = bench.spark._jvm.org.apache.hadoop.hdfs.client.HdfsDataOutputStream.SyncFlag
    with_length = bench.spark._jvm.java.util.EnumSet.of(flags.UPDATE_LENGTH)
    for name, block in (("listed-as-empty", 1 << 20), ("listed-in-blocks", BLOCK), ("listed-in-part", BLOCK)):
        stream = bench.create(f"/{name}/a.csv", TABLE, block)
        if name == "listed-in-part":
            stream.hsync(with_length)
        else:
            stream.hflush()
        bench.create(f"/{name}/b.csv", b"id,note\n-1,new\n").close()
        report = bench.check(f"{bench.hdfs.uri}/{name}")
        assert report["verdict"] != "clean" and "open for writing" in json.dumps(report["findings"]), (name, report)
        stream.close()
        bench.is_whole(f"{bench.hdfs.uri}/{name}/a.csv")


def a_closed_file_of_whole_blocks_is_read(bench: Bench) -> None:
    bench.create("/even/a.csv", TABLE[:-1].ljust(8 * BLOCK - 1, b"d") + b"\n").close()
    bench.create("/even/_SUCCESS", b"").close()
    bench.is_whole(f"{bench.hdfs.uri}/even")


TRIALS = [
    no_port_means_8020,
    an_open_file_is_named,
    a_closed_file_of_whole_blocks_is_read,
    a_silent_name_node_is_passed_over,
    a_silent_data_node_is_passed_over,
]


def main() -> int:
    trials = Trials(__doc__, TRIALS)
    with servers.hdfs(port=PORT, data_nodes=2) as hdfs:
        os.environ["HADOOP_CONF_DIR"] = str(hdfs.conf)
        bench = Bench(trials.binary, hdfs, record.start_spark())
        bench.create("/sound/a.csv", TABLE).close()
        return trials.run("faults on HDFS", lambda: nullcontext(bench))


if __name__ == "__main__":
    sys.exit(main())
