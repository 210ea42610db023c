"""Time `dryread check` against DuckDB and Polars on twenty folders of ordinary, messy data.

A model designed the folders without sight of dryread's code, docs or other benchmarks. Each time is the best of
--runs. dryread is timed as a subprocess, start-up included; the peers are timed in this process and are told the
right options. A folder that is already there is kept, so use another DATA_DIR for another --mib.

Needs GNU time, and: pip install duckdb polars numpy pyarrow xlsxwriter fastexcel
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import polars as pl
from unseen_folders import FOLDERS
from unseen_parts import Draw, Folder, Table

Peer = Callable[[list[str], Table], None]


def make(folder: Folder, data_dir: Path, mib: float) -> Path:
    path = data_dir / folder.name
    if not path.exists():
        # Written under another name first, so that an interrupted run leaves no half folder.
        draft = data_dir / f".{folder.name}.draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        rows = max(1000, round(folder.rows_per_mib * mib))
        folder.write(draft, Draw(rows, seed=zlib.crc32(folder.name.encode())))
        draft.rename(path)
    return path


def count_with_duckdb(files: list[str], table: Table) -> None:
    options: dict[str, Any] = {"union_by_name": len(files) > 1}
    counts = "count(COLUMNS(*))"
    if table.late_surprise:
        options["sample_size"] = -1
    if table.kind == "csv":
        reader = "read_csv"
        options |= {
            "delim": table.separator,
            "encoding": table.encoding,
            "skip": table.skip,
            "header": table.header,
            "quote": table.quote,
            "escape": table.quote,
            "ignore_errors": table.footer is not None,
            "nullstr": ["", *table.nulls],
            "decimal_separator": "," if table.decimal_comma else ".",
        }
        if table.date_format:
            options["dateformat"] = table.date_format
    elif table.kind == "parquet":
        reader = "read_parquet"
        counts += ", max(hash(COLUMNS(*)))"  # a count alone can be answered from the footers, without reading rows
    elif table.kind == "xlsx":
        raise NotImplementedError("needs an extension")
    else:
        reader = "read_json"
        options["format"] = "array" if table.kind == "json" else "newline_delimited"
    named = ", ".join(f"{name} = ${name}" for name in options)
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        connection.execute("SET enable_progress_bar = false")
        connection.execute(f"SELECT {counts} FROM {reader}($files, {named})", {"files": files, **options}).fetchall()


def open_with_polars(file: str, table: Table) -> list[pl.LazyFrame]:
    sample = None if table.late_surprise else 100
    if table.kind == "parquet":
        return [pl.scan_parquet(file)]
    if table.kind == "jsonl":
        return [pl.scan_ndjson(file, infer_schema_length=sample)]
    if table.kind == "json":
        return [pl.read_json(file, infer_schema_length=sample).lazy()]
    if table.kind == "xlsx":
        sheets = pl.read_excel(file, sheet_id=0, read_options={"header_row": table.skip}, infer_schema_length=None)
        return [sheet.lazy() for sheet in sheets.values()]
    options: dict[str, Any] = {
        "separator": table.separator,
        "skip_lines": table.skip,
        "has_header": table.header,
        "quote_char": table.quote or None,
        "comment_prefix": table.footer,
        "null_values": list(table.nulls) or None,
        "decimal_comma": table.decimal_comma,
        "infer_schema_length": sample,
    }
    if table.encoding == "utf-8":
        return [pl.scan_csv(file, **options)]
    return [pl.read_csv(Path(file).read_bytes().decode(table.encoding).encode(), **options).lazy()]


def date_columns(frame: pl.DataFrame, pattern: str | None) -> list[pl.Expr]:
    """Find the dates once, from a sample: on many small files, try_parse_dates is far slower."""
    found = []
    for column in frame.head(100).select(pl.col(pl.String)):
        try:
            column.str.to_datetime(pattern, time_zone="UTC")
        except pl.exceptions.PolarsError:
            continue
        found.append(pl.col(column.name).str.to_datetime(pattern, time_zone="UTC", strict=False))
    return found


def count_with_polars(files: list[str], table: Table) -> None:
    frames = [frame for file in files for frame in open_with_polars(file, table)]
    whole = pl.concat(frames, how="diagonal_relaxed").collect()
    if table.kind == "csv":
        whole = whole.with_columns(date_columns(whole, table.date_format))
    whole.count()


def time_peer(peer: Peer, folder: Folder, path: Path, runs: int) -> float | None:
    """The best time in seconds, or None if the peer cannot do the job."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        try:
            for table in folder.tables:
                peer(sorted(str(file) for file in path.glob(table.glob)), table)
        except (duckdb.Error, pl.exceptions.PolarsError, NotImplementedError) as error:
            reason = str(error).partition("\n")[0]
            print(f"{folder.name}: {peer.__name__} is left out: {reason}", file=sys.stderr)
            return None
        times.append(time.perf_counter() - start)
    return min(times)


def time_dryread(binary: str, path: Path, runs: int) -> tuple[float, float]:
    """The best time in seconds and the highest peak in MiB. Raises CalledProcessError on a fault."""
    times, peaks = [], []
    for _ in range(runs):
        with tempfile.NamedTemporaryFile("r") as report:
            # GNU time starts the command, so the memory of this process is not counted in the peak.
            command = ["time", "-f", "%M", "-o", report.name, binary, "check", str(path)]
            start = time.perf_counter()
            status = subprocess.run(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False
            ).returncode
            times.append(time.perf_counter() - start)
            if status not in (0, 1):
                raise subprocess.CalledProcessError(status, command)
            peaks.append(int(report.read().split()[-1]) / 1024)
    return min(times), max(peaks)


def shown(value: float | None, places: int = 3) -> str:
    return "-" if value is None else f"{value:.{places}f}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_dir", type=Path, metavar="DATA_DIR", help="where the folders are made and kept")
    parser.add_argument("--set", choices=["first", "second"], help="one set of ten (default: both)")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="only these folders")
    parser.add_argument("--bin", default="target/release/dryread", help="the command to time (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=3, help="runs of each tool on each folder (default: 3)")
    parser.add_argument("--mib", type=float, default=40, help="size of a new folder (default: 40)")
    parser.add_argument("--no-peers", action="store_true", help="skip DuckDB and Polars")
    arguments = parser.parse_args()
    names = {folder.name for folder in FOLDERS if arguments.set in (None, folder.group)}
    if unknown := set(arguments.only or ()) - names:
        parser.error(f"no such folder in the chosen sets: {', '.join(sorted(unknown))}")
    if arguments.runs < 1 or arguments.mib <= 0:
        parser.error("--runs and --mib must be above zero")
    for program in (arguments.bin, "time"):
        if not shutil.which(program):
            parser.error(f"cannot find the program {program}")
    arguments.folders = [folder for folder in FOLDERS if folder.name in (arguments.only or names)]
    return arguments


def main() -> int:
    arguments = parse_arguments()
    paths = [make(folder, arguments.data_dir, arguments.mib) for folder in arguments.folders]
    ratios: dict[str, float] = {}
    faults = 0
    print("| name | DuckDB (s) | Polars (s) | dryread (s) | ratio to the faster peer | peak MiB |")
    print("|---|--:|--:|--:|--:|--:|")
    for folder, path in zip(arguments.folders, paths):
        peers = [
            None if arguments.no_peers else time_peer(peer, folder, path, arguments.runs)
            for peer in (count_with_duckdb, count_with_polars)
        ]
        try:
            seconds, peak = time_dryread(arguments.bin, path, arguments.runs)
        except subprocess.CalledProcessError as fault:
            faults += 1
            cells = [f"fault: exit status {fault.returncode}", "-", "-"]
        else:
            if any(peers):
                ratios[folder.name] = seconds / min(filter(None, peers))
            cells = [shown(seconds), shown(ratios.get(folder.name), 2), shown(peak, 0)]
        print("|", " | ".join([folder.name, *map(shown, peers), *cells]), "|", flush=True)
    if ratios:
        worst = max(ratios, key=ratios.__getitem__)
        print(f"\nGeometric mean of {len(ratios)} ratios: {statistics.geometric_mean(ratios.values()):.2f}")
        print(f"Worst ratio: {ratios[worst]:.2f} ({worst})")
    if faults:
        print(f"\nFaults, not counted in the ratios: {faults}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
