"""The command line, the loop and the tally of a script that runs named trials against a real server."""

from __future__ import annotations

import argparse
import os
import subprocess
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

Bench = TypeVar("Bench")


class Trials(Generic[Bench]):
    """The trials that the command line asks for."""

    def __init__(self, description: str | None, known: Sequence[Callable[[Bench], None]]) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("--bin", default="target/release/dryread")
        parser.add_argument("--only", default="", help="trials whose name holds this text")
        args = parser.parse_args()
        self.binary: str = os.path.abspath(args.bin)
        self.chosen = [trial for trial in known if args.only in trial.__name__]

    def run(self, title: str, open_bench: Callable[[], AbstractContextManager[Bench]]) -> int:
        """Prints each failure and the tally, and gives the exit status. To run no trial is a failure too."""
        failed = 0
        for trial in self.chosen:
            with open_bench() as bench:
                try:
                    trial(bench)
                except (AssertionError, subprocess.TimeoutExpired) as fault:
                    failed += 1
                    print(f"{trial.__name__}: {fault!r}"[:1500], flush=True)
        print(f"{title}: {len(self.chosen) - failed} passed, {failed} failed")
        return int(failed > 0 or not self.chosen)
