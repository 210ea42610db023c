#!/usr/bin/env python3
"""Time the real window on the benchmark folders. Needs a display and xdotool, as under `xvfb-run`.

usage: window.py DIR [NAME ...] [--bin PATH]     (DIR from workloads.py)

Times run from the start of the process, or from the key or the edit, to the frame that has the answer.
A frame's time is that of dryread's own code, without tessellation and drawing.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path

VIEWS = ["overview", "table", "shape", "lines", "compare", "headers", "encodings", "plan", "cluster"]
# Splits of this size cut `big` into 50,000 partitions.
TINY_SPLITS = ["--conf", "spark.sql.files.maxPartitionBytes=21k"]


class Window:
    def __init__(self, command: list[str], settings: str) -> None:
        self.events: list[tuple[float, str]] = []
        self.started = time.perf_counter()
        environment = {**os.environ, "DRYREAD_TRACE": "1", "XDG_CONFIG_HOME": settings}
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment)
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        for line in self.process.stderr or []:
            self.events.append((time.perf_counter(), line.strip()))

    def wait(self, since: float, *starts: str) -> float:
        """The seconds from `since` to the first event that starts so."""
        while time.perf_counter() < since + 180:
            found = [at for at, event in self.events if at >= since and event.startswith(starts)]
            if found:
                return found[0] - since
            time.sleep(0.02)
        raise TimeoutError(starts)

    def run(self, command: str, answer: str) -> str:
        """Runs a command of the palette, and says how long its answer and the slowest frame took."""
        xdotool("key ctrl+k sleep 0.5")
        subprocess.run(["xdotool", "type", command], check=True)
        time.sleep(0.5)
        start = xdotool("key Return")
        seconds = self.wait(start, answer)
        time.sleep(1)
        return f"{seconds:.2f} s/{self.frames(start)[-1]:.1f} ms"

    def peak_memory(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) // 1024

    def frames(self, since: float) -> list[float]:
        return sorted(float(event[6:]) for at, event in self.events if at >= since and event.startswith("frame "))


def xdotool(words: str) -> float:
    now = time.perf_counter()
    subprocess.run(["xdotool", *words.split()], check=True)
    return now


def measure(window: Window, folder: Path) -> str:
    firsts = {"list": ["report"], "rows": ["page 0"], "all read": ["report complete"]}
    facts = [f"{name} {window.wait(window.started, *starts):.2f} s" for name, starts in firsts.items()]
    xdotool("search --name dryread windowmove 0 0 windowfocus mousemove 900 400")
    for key, view in enumerate(VIEWS, 1):
        start = xdotool(f"key ctrl+{key} sleep 0.5 click --repeat 20 --delay 50 5 sleep 0.5")
        frames = window.frames(start)
        facts.append(f"{view} {frames[len(frames) // 2]:.1f}/{frames[-1]:.1f} ms")
    xdotool("key ctrl+2 sleep 0.5 click 1 sleep 1")
    facts.append(f"jump {window.wait(xdotool('key End'), *(f'page {digit}' for digit in '123456789')):.3f} s")
    time.sleep(2)
    facts.append(f"idle frames {len(window.frames(xdotool('sleep 2')))}")
    if folder.name in ("many", "tree"):
        file, start = next(folder.rglob("*.csv")), time.perf_counter()
        file.write_bytes(file.read_bytes())
        facts.append(f"edit {window.wait(start, 'report complete'):.2f} s")
    if folder.name == "big":
        facts.append(f"sort {window.run('sort amount largest', 'search done')}")
        facts.append(f"pivot {window.run('group customer', 'pivot done')}")
    facts.append(f"peak memory {window.peak_memory()} MiB")
    return ", ".join(facts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("names", nargs="*", default=["many", "tree", "big", "splits", "wide"])
    parser.add_argument("--bin", default="target/release/dryread")
    args = parser.parse_args()
    print("A view's figures are its median and its slowest frame.")
    for name in args.names:
        folder, more = (args.dir / "big", TINY_SPLITS) if name == "splits" else (args.dir / name, [])
        for _ in range(2):  # the first run warms the page cache
            start = time.perf_counter()
            subprocess.run([args.bin, "check", folder], stdout=subprocess.DEVNULL, check=False)
        check = time.perf_counter() - start
        with tempfile.TemporaryDirectory() as settings:
            window = Window([args.bin, str(folder), "--view=table", *more], settings)
            try:
                print(f"{name}: check {check:.2f} s, {measure(window, folder)}", flush=True)
            finally:
                window.process.kill()


if __name__ == "__main__":
    main()
