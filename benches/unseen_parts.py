"""What the folders of unseen.py are built from: random columns, file writers, and options for the peers."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import polars as pl
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

WORDS = [
    "steel",
    "cable",
    "blue",
    "filter",
    "order",
    "late",
    "valve",
    "cotton",
    "return",
    "invoice",
    "small",
    "pump",
    "service",
    "monthly",
    "spare",
    "green",
    "delivery",
    "repair",
    "glass",
    "office",
    "paper",
    "credit",
    "north",
    "large",
    "kit",
    "rental",
    "oak",
    "sensor",
    "missing",
    "label",
    "box",
    "urgent",
]
CITIES = ["Berlin", "München", "Zürich", "São Paulo", "Lyon", "Málaga", "Leeds", "Austin", "Malmö", "Cork", "Gent"]
COUNTRIES = ["US", "DE", "GB", "FR", "BR", "IN", "ES", "NL", "SE", "JP", "NA"]
ISO = "%Y-%m-%dT%H:%M:%S%.3fZ"


@dataclass(frozen=True)
class Table:
    """Files that belong together, and the options that a peer needs to read them."""

    glob: str
    kind: str = "csv"  # csv, jsonl, json, parquet or xlsx
    separator: str = ","
    encoding: str = "utf-8"
    skip: int = 0  # lines above the header
    header: bool = True
    quote: str = '"'
    footer: str | None = None  # how the footer line starts
    nulls: tuple[str, ...] = ()
    decimal_comma: bool = False
    date_format: str | None = None
    late_surprise: bool = False  # a sample of the first rows is not enough to infer the types


@dataclass(frozen=True)
class Folder:
    name: str
    group: str  # first or second
    rows_per_mib: int  # rows to make for each MiB of --mib
    write: Callable[[Path, "Draw"], None]
    tables: tuple[Table, ...]


class Draw:
    """Seeded random columns, each `rows` long."""

    def __init__(self, rows: int, seed: int) -> None:
        self.rows = rows
        self.rng = np.random.default_rng(seed)

    def ids(self, start: int = 1) -> pl.Series:
        return pl.Series(np.arange(start, start + self.rows))

    def ints(self, low: int, high: int) -> pl.Series:
        return pl.Series(self.rng.integers(low, high, self.rows))

    def codes(self, prefix: str, digits: int) -> pl.Series:
        return prefix + self.ints(0, 10**digits).cast(pl.String).str.zfill(digits)

    def hexes(self, length: int) -> pl.Series:
        digits = self.rng.bytes(self.rows * length // 2).hex()
        return pl.Series([digits[at : at + length] for at in range(0, len(digits), length)])

    def uuids(self) -> pl.Series:
        return self.hexes(30).str.replace("(.{8})(.{4})(.{3})(.{3})", "${1}-${2}-4${3}-a${4}-")

    def addresses(self) -> pl.Series:
        return "10." + text(self.ints(0, 8)) + "." + text(self.ints(0, 256)) + "." + text(self.ints(1, 255))

    def normal(self, mean: float, spread: float, places: int = 2) -> pl.Series:
        return pl.Series(self.rng.normal(mean, spread, self.rows).round(places))

    def amounts(self, typical: float) -> pl.Series:
        """Positive amounts with a long tail."""
        return pl.Series(self.rng.lognormal(np.log(typical), 1.1, self.rows).round(2))

    def chance(self, share: float) -> pl.Series:
        return pl.Series(self.rng.random(self.rows) < share)

    def pick(self, choices: Sequence[Any]) -> pl.Series:
        """Earlier choices come up more often."""
        weights = 1 / np.arange(1, len(choices) + 1)
        return pl.Series(choices).gather(self.rng.choice(len(choices), self.rows, p=weights / weights.sum()))

    def phrases(self, most_words: int) -> pl.Series:
        phrase = self.pick(WORDS).str.to_titlecase()
        for _ in range(most_words - 1):
            phrase = phrase + self.swap(" " + self.pick(WORDS), 0.4, "")
        return phrase

    def times(self, days: int = 365) -> pl.Series:
        """Rising times from the start of 2024."""
        millis = np.sort(self.rng.integers(0, days * 86_400_000, self.rows))
        return pl.Series(np.datetime64("2024-01-01", "ms") + millis)

    def dates(self, pattern: str, days: int = 365) -> pl.Series:
        return self.times(days).dt.strftime(pattern)

    def swap(self, values: pl.Series, share: float, other: str | None = None) -> pl.Series:
        """Replace a share of the values with null, or with a word."""
        kept = values if other is None else text(values)
        return pl.select(pl.when(self.chance(share)).then(pl.lit(other)).otherwise(kept)).to_series()


def text(values: pl.Series) -> pl.Series:
    return values.cast(pl.String)


def money(values: pl.Series, pattern: str = "{:,.2f}", european: bool = False) -> pl.Series:
    written = pl.Series([pattern.format(value) for value in values.to_list()])
    return written.str.replace_many([",", "."], [".", ","]) if european else written


def record(**fields: pl.Series) -> pl.Series:
    return pl.DataFrame(fields).to_struct()


def some_of(draw: Draw, *items: pl.Series) -> pl.Series:
    """A list column that holds the first few items of each row."""
    return pl.select(pl.concat_list(items).list.head(pl.lit(draw.ints(1, len(items) + 1)))).to_series()


def pieces(frame: pl.DataFrame, count: int) -> Iterator[tuple[int, pl.DataFrame]]:
    """Cut a frame into numbered pieces of uneven length."""
    lengths = np.random.default_rng(count).uniform(0.5, 1.5, count)
    ends = (lengths.cumsum() / lengths.sum() * frame.height).round().astype(int).tolist()
    for number, (start, end) in enumerate(zip([0, *ends], ends)):
        yield number, frame[start:end]


def day(number: int) -> str:
    return str(np.datetime64("2024-01-01") + np.timedelta64(number, "D"))


def save(path: Path, content: str, encoding: str = "utf-8", newline: str = "\n") -> None:
    data = content.replace("\n", newline).encode(encoding)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data, compresslevel=1, mtime=0) if path.suffix == ".gz" else data)


def line(*cells: str) -> pl.DataFrame:
    return pl.DataFrame([cells], orient="row")


def rows_xml(block: pl.DataFrame, first_row: int, strings: dict[str, int]) -> str:
    """Worksheet rows. Text that is a plain decimal becomes a number; other text is added to `strings`."""
    row = pl.int_range(first_row, first_row + block.height)
    cells = []
    for at, column in enumerate(block):
        value, attribute = pl.col(column.name), pl.lit("")
        if column.dtype.is_temporal():
            value, attribute = value.dt.epoch("s") / 86400 + 25569, pl.lit(' s="1"')  # days since 1900
        elif column.dtype == pl.String:
            words = column.filter(~column.str.contains(r"^\d+\.\d+$")).unique(maintain_order=True)
            indexes = {word: str(strings.setdefault(word, len(strings))) for word in words}
            attribute = pl.when(value.is_in(list(indexes))).then(pl.lit(' t="s"')).otherwise(attribute)
            value = value.replace(indexes)
        cell = pl.format('<c r="{}{}"{}><v>{}</v></c>', pl.lit(xl_col_to_name(at)), row, attribute, value)
        cells.append(cell.fill_null(""))
    rows = pl.concat_str(pl.format('<row r="{}">', row), *cells, pl.lit("</row>"))
    return block.select(rows.str.join()).item()


def save_workbook(path: Path, sheets: dict[str, list[pl.DataFrame]]) -> None:
    """Stack each sheet's blocks of rows. XlsxWriter is slow on many cells, so it only makes the outer parts."""
    shell = io.BytesIO()
    with xlsxwriter.Workbook(shell) as book:
        date_style = book.add_format({"num_format": "dd/mm/yyyy"})
        for name in sheets:
            book.add_worksheet(name).write(0, 0, "placeholder", date_style)
    with zipfile.ZipFile(shell) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    opening = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    strings: dict[str, int] = {}
    for number, blocks in enumerate(sheets.values(), start=1):
        body, height = "", 0
        for block in blocks:
            body += rows_xml(block, height + 1, strings)
            height += block.height
        extent = f'<dimension ref="A1:{xl_col_to_name(max(block.width for block in blocks) - 1)}{height}"/>'
        sheet = f"{opening}<worksheet {space}>{extent}<sheetData>{body}</sheetData></worksheet>"
        parts[f"xl/worksheets/sheet{number}.xml"] = sheet
    items = "".join(f"<si><t>{escape(word)}</t></si>" for word in strings)
    parts["xl/sharedStrings.xml"] = f'{opening}<sst {space} uniqueCount="{len(strings)}">{items}</sst>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
