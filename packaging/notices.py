#!/usr/bin/env python3
"""Write the licence notices of all crates that are built into dryread on this system.

usage: notices.py FILE
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl|^ufl|^hack-regular\.txt", re.IGNORECASE)
Crate = dict[str, Any]


def cargo(*words: str) -> str:
    return subprocess.run(["cargo", *words, "--locked"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def built_in() -> list[Crate]:
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    crates = json.loads(cargo("metadata", "--format-version=1", "--filter-platform=host-tuple"))["packages"]
    return [crate for crate in crates if (crate["name"], f"v{crate['version']}") in used]


def texts_of(crate: Crate) -> set[str]:
    """Also those of the fonts and the C code that a crate carries."""
    files = Path(crate["manifest_path"]).parent.rglob("*")
    notices = [path for path in files if NOTICE.search(path.name) and path.is_file() and path.suffix != ".rs"]
    return {path.read_text("utf-8", errors="replace").strip() for path in notices}


def main() -> None:
    lines = ["dryread is built from these crates. The texts of their licences follow, each once.", ""]
    users: dict[str, list[str]] = {}
    for crate in built_in():
        authors = ", ".join(re.sub(r"\s*<.*>", "", author) for author in crate["authors"])
        facts = [crate["license"], authors, crate["repository"]]
        lines.append(f"{crate['name']} {crate['version']}: {'; '.join(filter(None, facts))}")
        for text in sorted(texts_of(crate)):
            users.setdefault(text, []).append(crate["name"])
    for text, names in users.items():
        lines += ["", "=" * 78, f"From {', '.join(names)}:", "", text]
    Path(sys.argv[1]).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
