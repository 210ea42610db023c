"""The program that came with this module, and a read call as its arguments."""

from __future__ import annotations

import difflib
import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, TypedDict, Union

PathLike = Union[str, "os.PathLike[str]"]
Paths = Union[PathLike, Iterable[PathLike]]

# Without it, Windows opens a console for each run from a notebook.
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
PROGRAM_NAMES = ("dryread", "dryread.exe")

KINDS: dict[str, type] = {"options": Mapping, "conf": Mapping, "schema": str, "suggested": bool, "anonymous": bool}


class Error(Exception):
    """dryread could not do what was asked."""


class ReadCall(TypedDict, total=False):
    """The keywords of `check` and `table`. Each means what the flag of that name does on the command line."""

    spark: str
    call: str
    api: str
    options: Mapping[str, str | int | bool]
    conf: Mapping[str, str | int | bool]
    schema: str
    cores: int
    min_partitions: int
    upload_to: str
    append_to: PathLike
    suggested: bool
    take: str | Iterable[str]
    table: str | Iterable[str]
    recipe: PathLike
    overrides: Iterable[str]
    anonymous: bool
    max_bytes: int | str


def program() -> str:
    """Found by the list of installed files, as the PATH may lack it or hold another version."""
    # `pip install --target` moves the program beside the module, and leaves the list as it was.
    target = Path(__file__).parent.parent
    moved = [target / folder / name for folder in ("bin", "Scripts") for name in PROGRAM_NAMES]
    listed = [Path(str(file.locate())) for file in metadata.files("dryread") or [] if file.name in PROGRAM_NAMES]
    for place in (*moved, *listed):
        if place.is_file():
            return str(place)
    raise Error("the program dryread is missing; install the package again")


def each(given: Paths | None) -> list[str]:
    if given is None:
        return []
    return [os.fspath(given)] if isinstance(given, (str, os.PathLike)) else [os.fspath(one) for one in given]


def flags_for(name: str, value: Any) -> Iterator[str]:
    if name in ("options", "conf"):
        flag = "--option" if name == "options" else "--conf"
        for key, setting in value.items():
            yield f"{flag}={key}={str(setting).lower() if isinstance(setting, bool) else setting}"
    elif name == "overrides":
        yield from (f"--override={rule}" for rule in each(value))
    elif name in ("take", "table"):
        yield from (f"--{name}={one}" for one in each(value))
    elif name in ("suggested", "anonymous"):
        yield from [f"--{name}"] if value else []
    else:
        yield f"--{name.replace('_', '-')}={os.fspath(value) if name in ('recipe', 'append_to') else value}"


def command(words: list[str], paths: Paths | None, call: ReadCall) -> list[str]:
    """No shell sees it, and no path or value can be taken for a flag."""
    if unknown := call.keys() - ReadCall.__annotations__.keys():
        near = difflib.get_close_matches(min(unknown), ReadCall.__annotations__, 1)
        hint = f"did you mean {near[0]}?" if near else "Spark's own options go in options={...}"
        raise TypeError(f"unknown keyword {min(unknown)}; {hint}")
    for name, value in call.items():
        if name in KINDS and value is not None and not isinstance(value, KINDS[name]):
            raise TypeError(f"{name} takes a {KINDS[name].__name__}, and not {value!r}")
    named = each(paths)
    if not (named or call.get("recipe") or call.get("call")):
        raise Error("no path was given")
    flags = [flag for name, value in call.items() if value is not None for flag in flags_for(name, value)]
    return [program(), *words, *flags, "--", *named]


def message(stderr: bytes) -> str:
    return stderr.decode(errors="replace").strip().removeprefix("dryread: ")
