#!/usr/bin/env python3
"""Run each release's Python program against today's module, laid out as `pip install --target` leaves it.

usage: run_programs.py BIN
It needs pyarrow. No wheel is built, as that would take a second build of the program.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent


def install(binary: Path, target: Path) -> None:
    shutil.copytree(PROJECT / "packaging/python/dryread", target / "dryread")
    (target / "bin").mkdir()
    (target / "bin/dryread").symlink_to(binary)
    facts = target / "dryread-0.dist-info"
    facts.mkdir()
    (facts / "METADATA").write_text("Metadata-Version: 2.1\nName: dryread\nVersion: 0\n")
    (facts / "RECORD").write_text("../../bin/dryread,,\n")


def main() -> None:
    programs = sorted(HERE.glob("*/program.py"))
    assert programs
    with tempfile.TemporaryDirectory() as target:
        install(Path(sys.argv[1]).resolve(), Path(target))
        for program in programs:
            environment = {**os.environ, "PYTHONPATH": target}
            subprocess.run([sys.executable, program], cwd=PROJECT / "assets/sample", env=environment, check=True)


if __name__ == "__main__":
    main()
