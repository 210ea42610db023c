"""What the checks of real_cluster.py share: asking dryread, running what it prints, and keeping the score."""

from __future__ import annotations

import getpass
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from servers import SPARK_HOME, Cluster, Hdfs

JOBS = Path(__file__).resolve().with_name("cluster_jobs")
Question = tuple[str, str]  # an action of the job, and its argument


@dataclass(frozen=True)
class Seen:
    """What a job saw. Each result has either a `value` or an `error`."""

    failure: str | None  # why the job did not run to its end
    results: dict[Question, dict[str, Any]] = field(default_factory=dict)
    arguments: list[dict[str, Any]] = field(default_factory=list)


def write_files(folder: Path, names: Iterable[str]) -> None:
    """Each file holds its own name, so a row tells where it came from."""
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


def complaint(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [
        line for line in lines if re.search(r"Exception:|Error:|^-?(put|mkdir|cp):", line) and " WARN " not in line
    ]
    return (errors or lines[-1:] or ["no output"])[0][:260]


@dataclass
class Bench:
    binary: Path
    cluster: Cluster
    hdfs: Hdfs
    hidden: Path  # only the submitting machine has it
    everywhere: Path  # every machine has it
    tools: Path  # the `aws` that knows only our MinIO
    passed: list[bool] = field(default_factory=list)

    def claim(self, name: str, holds: bool, detail: object) -> None:
        self.passed.append(holds)
        if not holds:
            print(f"FAILED {name}: {detail}".replace(f"{self.hidden.parent}/", "/"), flush=True)

    def new_folder(self, files: Iterable[str] = (), name: str = "work") -> Path:
        """A working folder that the worker cannot see, with job.py in it."""
        folder = Path(tempfile.mkdtemp(dir=self.hidden), name)
        folder.mkdir()
        shutil.copy(JOBS / "job.py", folder)
        write_files(folder, files)
        return folder

    def line(self, rest: str) -> str:
        return f"spark-submit --master {self.cluster.url} {rest}"

    def ask_in_words(self, folder: Path, line: str, *flags: str) -> str:
        command = [str(self.binary), "cluster", "--submit", line, *flags]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout

    def ask(self, folder: Path, line: str, *flags: str) -> Any:
        return json.loads(self.ask_in_words(folder, line, "--json", *flags))

    def fill_in(self, text: str) -> str:
        """Replace the words in capitals, which dryread leaves to the user."""
        text = text.replace("hdfs://NAMENODE", self.hdfs.uri).replace("JOB.py", "job.py")
        return text.replace("/USER/", f"/{getpass.getuser()}/")

    def shell(self, folder: Path, line: str, plan: Sequence[Question] = ()) -> tuple[int, str]:
        line = self.fill_in(line)
        for address in re.findall(r"(?:hdfs|spark|s3a)://[^/\s'\"]+", f"{line} {json.dumps(plan)}"):
            if address not in (self.hdfs.uri, self.cluster.url):
                raise ValueError(f"{address} is not one of our servers: {line}")
        path = os.pathsep.join(map(str, [self.tools, self.hdfs.bin, SPARK_HOME / "bin", os.environ["PATH"]]))
        env = {**self.cluster.env, "PATH": path, "PLAN": json.dumps(plan), "LC_ALL": "C.UTF-8"}
        with subprocess.Popen(
            ["sh", "-c", line],
            cwd=folder,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                # Only the pyspark shell reads this.
                output, _ = process.communicate("exec(open('job.py').read())\n", timeout=400)
            except BaseException:
                os.killpg(process.pid, signal.SIGKILL)
                raise
        return process.returncode, output

    def prepare(self, folder: Path, commands: Iterable[str]) -> str | None:
        """Run commands up to the first that fails, and tell how it failed."""
        for command in commands:
            status, output = self.shell(folder, command)
            if status:
                return f"`{command}` gave {complaint(output)}"
        return None

    def submit(self, folder: Path, line: str, plan: Sequence[Question] = ()) -> Seen:
        _, output = self.shell(folder, line, plan)
        found = re.search(r"^observed (.*)$", output, re.MULTILINE)
        if not found:
            return Seen(complaint(output))
        seen = json.loads(found[1])
        return Seen(None, dict(zip(plan, seen["results"], strict=True)), seen["arguments"])

    def submit_jar(self, folder: Path, line: str, plan: Sequence[Question] = ()) -> Seen:
        """The driver runs on the worker, so its results come back in a file."""
        out = Path(tempfile.mkdtemp(dir=self.everywhere), "results")
        _, output = self.shell(folder, f"{line} {shlex.join([str(out), *(word for pair in plan for word in pair)])}")
        if not out.exists():
            driver = re.search(r"driver-\d+-\d+", output)
            log = self.cluster.work / (driver[0] if driver else "") / "stderr"
            return Seen(complaint(output + (log.read_text() if log.exists() else "")))
        results = [dict([row.split(" ", 1)]) for row in out.read_text().splitlines()]
        return Seen(None, dict(zip(plan, results, strict=True)))
