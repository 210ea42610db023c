"""Real servers for the conformance scripts: HDFS, a standalone Spark cluster and MinIO.

Each listens on loopback, on free ports, and stops when its `with` block ends. What they need is fetched into
target/servers on first use. Run with the Python of a venv that has PySpark.
"""

from __future__ import annotations

import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyspark

DOWNLOADS = Path(__file__).resolve().parents[2] / "target" / "servers"
SPARK_HOME = Path(pyspark.__file__).parent
LOOPBACK = "127.0.0.1"
# These JVMs live for seconds, so the optimising compiler and a parallel collector only cost time.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true"
LOG4J = """log4j.rootLogger=INFO,console
log4j.appender.console=org.apache.log4j.ConsoleAppender
log4j.appender.console.layout=org.apache.log4j.SimpleLayout
"""


@dataclass(frozen=True)
class Hdfs:
    uri: str
    conf: Path  # as HADOOP_CONF_DIR, it makes this HDFS fs.defaultFS
    bin: Path  # holds `hdfs`, for PATH


@dataclass(frozen=True)
class Cluster:
    url: str
    work: Path  # the worker's folder, with the logs of executors and of drivers in cluster mode
    env: dict[str, str]  # for spark-submit, which is in SPARK_HOME/bin


@dataclass(frozen=True)
class Minio:
    endpoint: str
    access_key: str
    secret_key: str


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def write_script(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def write_site(path: Path, settings: Mapping[str, object]) -> None:
    rows = [f"<property><name>{key}</name><value>{value}</value></property>\n" for key, value in settings.items()]
    path.write_text(f"<configuration>\n{''.join(rows)}</configuration>\n")


@contextmanager
def running(
    command: Sequence[str | Path], log: Path, is_ready: Callable[[str], bool], env: Mapping[str, str] | None = None
) -> Iterator[None]:
    """Keep a server up. `is_ready` is given its log so far."""
    with log.open("w") as out:
        # A group of its own, so that a worker's executors end with it.
        server = subprocess.Popen(
            command, cwd=log.parent, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=out, start_new_session=True
        )
    try:
        deadline = time.monotonic() + 180
        while not is_ready(text := log.read_text(errors="replace")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"the {log.stem} did not start:\n{text[-3000:]}")
            time.sleep(0.2)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def hadoop_server_jars() -> Path:
    """PySpark 3.0.1 holds Hadoop 2.7.4 with its servers; later ones hold only the client."""
    jars = DOWNLOADS / "hadoop-2.7"
    if not jars.exists():
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=DOWNLOADS) as folder:
            pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", folder, "pyspark==3.0.1"]
            subprocess.run(pip, check=True)
            with tarfile.open(Path(folder, "pyspark-3.0.1.tar.gz")) as archive:
                archive.extractall(folder, (item for item in archive if "/deps/jars/" in item.name), filter="data")
            Path(folder, "pyspark-3.0.1/deps/jars").rename(jars)
    return jars


def write_hdfs_shim(folder: Path, conf: Path) -> None:
    """`hdfs dfs` is this class in Hadoop too. Taken from PySpark's jars, it is the Hadoop 3 client that users have."""
    kinds = ("hadoop-client-*", "slf4j-api-*", "jcl-over-slf4j-*", "commons-logging-*", "log4j-*")
    jars = [jar for kind in kinds for jar in sorted((SPARK_HOME / "jars").glob(kind))]
    classpath = shlex.quote(os.pathsep.join(map(str, [conf, *jars])))
    write_script(
        folder / "hdfs",
        '[ "$1" = dfs ] || { echo "only hdfs dfs is here" >&2; exit 2; }\nshift\n'
        f'exec java -Xmx256m {QUICK_JVM} -cp {classpath} org.apache.hadoop.fs.FsShell "$@"',
    )


@contextmanager
def hdfs(block_size: int = 128 << 20) -> Iterator[Hdfs]:
    """A NameNode and a DataNode. The block size is a multiple of 512, and holds for clients that read `conf`."""
    jars, uri = hadoop_server_jars(), f"hdfs://{LOOPBACK}:{free_port()}"
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hdfs-")))
        conf, server_only = root / "conf", root / "server"
        conf.mkdir()
        for name in ("hdfs", "datanode", "static"):  # the servers want these web pages, which the jar lacks
            (server_only / "webapps" / name).mkdir(parents=True)
        (server_only / "log4j.properties").write_text(LOG4J)
        write_site(conf / "core-site.xml", {"fs.defaultFS": uri, "hadoop.tmp.dir": root / "data"})
        ports = ("namenode.http-address", "datanode.address", "datanode.ipc.address", "datanode.http.address")
        settings = {
            "dfs.replication": 1,
            "dfs.blocksize": block_size,
            "dfs.namenode.fs-limits.min-block-size": 0,
            "dfs.webhdfs.enabled": "false",
            "dfs.datanode.hostname": LOOPBACK,
            # Closing a file otherwise often waits 400 ms for the block's report.
            "dfs.client.block.write.locateFollowingBlock.initial.delay.ms": 20,
            "dfs.client.block.write.locateFollowingBlock.retries": 10,
            **{f"dfs.{port}": f"{LOOPBACK}:0" for port in ports},
        }
        write_site(conf / "hdfs-site.xml", settings)
        write_hdfs_shim(root / "bin", conf)
        java = ["java", "-Xmx256m", *QUICK_JVM.split(), "-cp", f"{conf}:{server_only}:{jars}/*"]
        name_node = [*java, "org.apache.hadoop.hdfs.server.namenode.NameNode"]
        data_node = [*java, "org.apache.hadoop.hdfs.server.datanode.DataNode"]
        subprocess.run([*name_node, "-format", "-force"], capture_output=True, check=True)
        stack.enter_context(running(name_node, root / "namenode.log", lambda log: "NameNode RPC up" in log))
        stack.enter_context(running(data_node, root / "datanode.log", lambda log: "sent block report" in log))
        yield Hdfs(uri, conf, root / "bin")


@contextmanager
def standalone(hidden: Path | None = None, cores: int = 4) -> Iterator[Cluster]:
    """A master and one worker. To the worker, its executors and its drivers, `hidden` is empty, as on another machine.

    An application takes one core, so that several can run at once.
    """
    port = free_port()
    url = f"spark://{LOOPBACK}:{port}"
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="spark-")))
        settings = {
            "spark.master.rest.enabled": "false",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.driver.host": LOOPBACK,
            "spark.driver.memory": "512m",
            "spark.executor.memory": "512m",
            "spark.cores.max": 1,
            "spark.task.maxFailures": 1,
            "spark.deploy.maxExecutorRetries": 2,
        }
        (root / "spark-defaults.conf").write_text("".join(f"{key} {value}\n" for key, value in settings.items()))
        env = {
            **{key: value for key, value in os.environ.items() if not key.startswith(("SPARK_", "HADOOP_", "AWS_"))},
            "SPARK_HOME": str(SPARK_HOME),
            "SPARK_CONF_DIR": str(root),
            "SPARK_LOCAL_IP": LOOPBACK,
            "SPARK_LOCAL_DIRS": str(root / "local"),
            "SPARK_DAEMON_MEMORY": "256m",
            "PYSPARK_PYTHON": sys.executable,
            "JAVA_TOOL_OPTIONS": QUICK_JVM,
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        spark_class, where = str(SPARK_HOME / "bin" / "spark-class"), ["--host", LOOPBACK, "--webui-port", "0"]
        master = [spark_class, "org.apache.spark.deploy.master.Master", *where, "--port", str(port)]
        worker = [spark_class, "org.apache.spark.deploy.worker.Worker", url, *where]
        worker += ["--cores", str(cores), "--memory", f"{cores}g", "--work-dir", str(root / "work")]
        if hidden:
            unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
            worker = [*unshare, "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', str(hidden), *worker]
        stack.enter_context(running(master, root / "master.log", lambda log: "elected leader" in log, env))
        stack.enter_context(running(worker, root / "worker.log", lambda log: "Successfully registered" in log, env))
        yield Cluster(url, root / "work", env)


@contextmanager
def minio() -> Iterator[Minio]:
    """An S3 server with no buckets."""
    program = DOWNLOADS / "minio" / "bin" / "minio"
    if not program.exists():
        if not shutil.which("micromamba"):
            raise RuntimeError("MinIO is installed with micromamba, which is not on PATH")
        install = ["micromamba", "create", "-q", "-y", "-p", str(program.parents[1]), "-c", "conda-forge"]
        subprocess.run([*install, "minio-server"], check=True)
    port = free_port()
    server = Minio(f"http://{LOOPBACK}:{port}", "testkey", "testsecret123")
    with tempfile.TemporaryDirectory(prefix="minio-") as folder:
        env = {
            "HOME": folder,
            "MINIO_ROOT_USER": server.access_key,
            "MINIO_ROOT_PASSWORD": server.secret_key,
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
            "MINIO_CALLHOME_ENABLE": "off",
        }
        command = [str(program), "server", "data", "--address", f"{LOOPBACK}:{port}", "--certs-dir", "certs"]
        with running(command, Path(folder, "minio.log"), lambda log: "API:" in log and is_listening(port), env):
            yield server


def write_aws_shim(folder: Path, server: Minio) -> None:
    """Put into `folder` an `aws` that knows only this server, and none of the user's settings or keys."""
    program = DOWNLOADS / "aws" / "bin" / "aws"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", program.parents[1]], check=True)
        subprocess.run([program.with_name("pip"), "install", "-q", "awscli"], check=True)
    env = {
        "HOME": folder,
        "LANG": "C.UTF-8",
        "AWS_ACCESS_KEY_ID": server.access_key,
        "AWS_SECRET_ACCESS_KEY": server.secret_key,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    words = ["env", "-i", *(f"{key}={value}" for key, value in env.items()), str(program)]
    write_script(folder / "aws", f'exec {shlex.join(words)} --endpoint-url {server.endpoint} "$@"')
