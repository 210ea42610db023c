"""Holds what `dryread cluster` says of --files, --jars, --archives and --py-files to a standalone cluster."""

from __future__ import annotations

import shlex
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from cluster_bench import JOBS, Bench, Question, Seen, write_files
from servers import SPARK_HOME

FILES = ["in/a.csv", "in/c.csv", "other/a.csv", "folder/inner.txt", "s p.csv", "中文.csv", "a%20b.csv", "plain.txt"]
ODD_FILES = ["space/s p.txt", "hash/x#1.txt", "percent/a%20b.txt", "bracket/e[1].txt", "comma/c,d.txt"]
LIBRARY = """public class NAME implements org.apache.spark.sql.api.java.UDF1<Long, String> {
    public String call(Long id) { return "NAME"; }
}"""
# {hdfs} and {everywhere} hold copies of the working folder. A line that should fail has one fault, to tell which.
SHIPMENTS = [
    (
        "--files 'in/*.csv,中文.csv,z.zip,{hdfs}/plain.txt' --jars 'First.jar,{hdfs}/Second.jar'"
        " --archives 'y.zip#env,t.tar.gz,{hdfs}/x.zip#remote' --py-files 'module.py,zipped.zip,laid.egg,{hdfs}/far.py'"
    ),
    (
        "--conf spark.files=in/a.csv --conf spark.jars=First.jar --conf 'spark.archives=y.zip#env'"
        " --conf spark.submit.pyFiles=module.py"
    ),
    "--files 's p.csv,space/*'",
    "--files local:{everywhere}/plain.txt --jars local:{everywhere}/First.jar --py-files wheeled.whl",
    "--files 'in/a.csv#b.csv'",
    "--files in/a.csv,other/a.csv",
    "--files in/a.csv,same/a.csv",
    "--py-files module.py,other/module.py",
    "--archives 'x.zip#env,y.zip#env'",
    "--archives plain.txt",
    "--files gone.csv,in/a.csv",
    "--jars gone.jar",
    "--files folder",
    "--py-files package",
    "--files a%20b.csv",
    "--files 'hash/*'",
    "--files 'percent/*,bracket/*'",
    "--files 'comma/*'",
]
IN_CLUSTER_MODE = "--deploy-mode cluster --conf spark.standalone.submit.waitAppCompletion=true --class Job"
PATHS_IN_CLUSTER_MODE = ["in", "{}/in", "file://{}/in", "plain.txt"]


def lay_out(bench: Bench) -> None:
    """Fill the folder that every machine has, and copy it to HDFS."""
    folder = bench.everywhere / "shipped"
    write_files(folder, FILES + ODD_FILES)
    shutil.copytree(folder / "in", folder / "same")
    for name in ("module.py", "other/module.py", "far.py", "package/__init__.py"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f"# {name}")
    for name in ("x.zip", "y.zip", "z.zip", "zipped.zip", "laid.egg", "wheeled.whl"):
        with zipfile.ZipFile(folder / name, "w") as archive:
            archive.writestr(zipfile.ZipInfo(f"{Path(name).stem}.py"), "")
    # Text under an archive's name, so that the snippet for a plain file can read it.
    (folder / "z.zip").write_text("z.zip")
    with tarfile.open(folder / "t.tar.gz", "w:gz") as packed:
        packed.add(folder / "plain.txt", "plain.txt")
    classes = bench.new_folder()
    for name in ("First", "Second"):
        (classes / f"{name}.java").write_text(LIBRARY.replace("NAME", name))
    sources = [JOBS / "Job.java", *classes.glob("*.java")]
    subprocess.run(["javac", "-proc:none", "-cp", f"{SPARK_HOME}/jars/*", "-d", classes, *sources], check=True)
    for compiled in classes.glob("*.class"):
        with zipfile.ZipFile(folder / f"{compiled.stem}.jar", "w") as archive:
            archive.write(compiled, compiled.name)
    if failure := bench.prepare(classes, [f"hdfs dfs -put {folder} {bench.hdfs.uri}/"]):
        raise RuntimeError(failure)


def working_copy(bench: Bench) -> Path:
    return Path(shutil.copytree(bench.everywhere / "shipped", bench.new_folder(), dirs_exist_ok=True))


def spell_out(bench: Bench, text: str) -> str:
    return text.format(hdfs=f"{bench.hdfs.uri}/shipped", everywhere=bench.everywhere / "shipped")


def source_of(bench: Bench, folder: Path, file: Any) -> Path:
    path = file["path"].removeprefix(f"{bench.hdfs.uri}/shipped/").removeprefix("local:").removeprefix("file:")
    return Path(folder, path if Path(folder, path).exists() else unquote(path))


def content(source: Path, is_unpacked: bool) -> object:
    """What opening or listing it should give; None if there is no such thing."""
    if not source.is_file():
        return None
    if not is_unpacked:
        return source.read_text()
    if zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            return sorted(archive.namelist())
    if tarfile.is_tarfile(source):
        with tarfile.open(source) as packed:
            return sorted({Path(name).parts[0] for name in packed.getnames() if Path(name).parts})
    return None


def promises(bench: Bench, folder: Path, line: str) -> dict[Question, object]:
    """What to try in the job, and what each try gives if dryread is right."""
    # The JSON has no key for Python's path.
    on_path = [row for row in bench.ask_in_words(folder, line).splitlines() if row.endswith(", on Python's path")]
    expected: dict[Question, object] = {}
    for file in bench.ask(folder, line)["shipped"]:
        source = source_of(bench, folder, file)
        for place, key in (("driver", "onDriver"), ("executor", "onExecutor")):
            if file[key]:
                expected[place, file[key]] = content(source, file["unpacked"])
            if any(row.startswith(f"--py-files {file['path']} ") for row in on_path):
                # A module is imported by its name on arrival, an archive by the name of the module in it.
                is_module = source.suffix == ".py"
                expected[place, f"import {Path(file['name']).stem if is_module else source.name.split('.')[0]}"] = True
        if file["onClasspath"]:
            expected["class", source.stem] = source.stem
        if file["name"] is None and source.is_dir():
            is_python = file["flag"] == "--py-files"
            expected["executor", f"import {source.name}" if is_python else f"os.listdir({source.name!r})"] = None
    return expected


def hold(bench: Bench, name: str, expected: dict[Question, object], seen: Seen) -> None:
    bench.claim(f"{name}: the job runs", not seen.failure, seen.failure)
    for question, result in seen.results.items():
        holds = "value" in result and result["value"] == expected[question]
        bench.claim(f"{name}: {' '.join(question)}", holds, result)


def check_shipment(bench: Bench, flags: str) -> None:
    folder, line = working_copy(bench), bench.line(f"{spell_out(bench, flags)} job.py")
    name = flags if len(flags) < 100 else f"{flags[:40]}..."
    answer, expected = bench.ask(folder, line), promises(bench, folder, line)
    seen = bench.submit(folder, line, list(expected))
    if answer["verdict"] == "fails":
        is_broken = any("error" in result or result["value"] != expected[key] for key, result in seen.results.items())
        is_lost = any(not source_of(bench, folder, file).exists() for file in answer["shipped"])
        bench.claim(f"{name}: it fails", bool(seen.failure) or is_broken or is_lost, "all arrived")
    else:
        hold(bench, f"{name} ({answer['verdict']})", expected, seen)
    corrected = answer["submit"]
    # A package that could not be shipped as a folder should still be importable once it is packed.
    packages = [file["path"] for file in answer["shipped"] if file["flag"] == "--py-files" and file["name"] is None]
    imports = {(place, f"import {package}"): True for package in packages for place in ("driver", "executor")}
    # With no fault to mend, the line only differs in spelling, and one run shows whether that is harmless.
    runs = ["first", "second"] if answer["findings"] else ["first"] * (shlex.split(corrected) != shlex.split(line))
    for run in runs:
        label = f"{name}, corrected to {corrected.removeprefix(bench.line(''))[:100]}, {run} run"
        failure = bench.prepare(folder, answer["commands"])
        again = bench.ask(folder, corrected)
        errors = [finding["message"] for finding in again["findings"] if finding["severity"] == "error"]
        bench.claim(
            f"{label}: the commands work, and dryread accepts the line", not (failure or errors), failure or errors
        )
        expected = promises(bench, folder, corrected) | imports
        seen = bench.submit(folder, corrected, list(expected))
        hold(bench, label, expected, seen)
        if seen.failure:
            break


def check_cluster_mode(bench: Bench, place: str) -> None:
    """All is where the worker finds it. Java cannot run the snippets, so it asks SparkFiles for the same names."""
    folder = working_copy(bench)
    flags = f"--files {place}/plain.txt --jars {place}/First.jar --archives '{place}/y.zip#env' {place}/Job.jar"
    line, name = bench.line(f"{IN_CLUSTER_MODE} {spell_out(bench, flags)}"), f"cluster mode from {place}"
    paths = [path.format(folder) for path in PATHS_IN_CLUSTER_MODE]
    verdict, answer = bench.ask(folder, line)["verdict"], bench.ask(folder, line, *paths)
    bench.claim(f"{name}: no error is found", verdict != "fails", verdict)
    values = {"--files": "plain.txt", "--jars": "First", "--archives": "y.py"}
    arrivals = {(at, file["name"]): values[file["flag"]] for file in answer["shipped"] for at in ("driver", "executor")}
    plan = [*arrivals, *((action, path) for path in paths for action in ("qualify", "list", "read"))]
    seen = bench.submit_jar(folder, line, plan)
    bench.claim(f"{name}: the job runs", not seen.failure, seen.failure)
    if seen.failure:
        return
    for question, value in arrivals.items():
        bench.claim(f"{name}: {' '.join(question)}", seen.results[question] == {"value": value}, seen.results[question])
    for said in answer["paths"]:
        qualified, listed, read = (seen.results[action, said["path"]] for action in ("qualify", "list", "read"))
        real = (qualified.get("value", "").replace("file:/", "file:///"), "value" in listed, "value" in read)
        claimed = (said["resolved"], said["driverSees"], said["executorsSee"])
        bench.claim(f"{name}: path {said['path']} is {claimed}", claimed == real, real)


def check_left_behind(bench: Bench, flags: str) -> None:
    """In cluster mode a local file stays on the submitting machine, which deserves at least a warning."""
    folder, line = working_copy(bench), bench.line(f"{IN_CLUSTER_MODE} {spell_out(bench, flags)}")
    verdict, seen = bench.ask(folder, line)["verdict"], bench.submit_jar(folder, line)
    bench.claim(f"cluster mode, {flags} ({verdict})", (verdict != "clean") == bool(seen.failure), seen.failure or "ran")


def checks(bench: Bench) -> Iterator[tuple[str, Callable[[], None]]]:
    for flags in SHIPMENTS:
        yield f"ship {flags}", partial(check_shipment, bench, flags)
    for place in ("{hdfs}", "{everywhere}"):
        yield f"cluster mode from {place}", partial(check_cluster_mode, bench, place)
    for flags in ("--files plain.txt {hdfs}/Job.jar", "Job.jar"):
        yield f"cluster mode, {flags}", partial(check_left_behind, bench, flags)
