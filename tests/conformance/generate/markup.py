"""XML: rows with attributes, children that repeat or nest, mixed text, and the usual ways to break a file."""

from __future__ import annotations

import base64
import gzip
from random import Random
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from .common import WORDS, Draft, small_splits, some, stored

VALUES = {
    "int": ["1", "42", "-7", "0", "007", "+5", "2147483648"],
    "bigint": ["3", "9223372036854775807", "-9223372036854775808", "12345678901234567890"],
    "double": ["1.5", "10.50", "-0.25", "1e3", ".5", "3", "1,234.5", "NaN", "2.5d"],
    "decimal(8,2)": ["1.5", "19.999", "1,200.00", "1234567.8", "-3"],
    "boolean": ["true", "false", "TRUE", "1"],
    "date": ["2024-01-31", "2023-12-01", "2024-2-3", "31/01/2024", "2024-02-30"],
    "timestamp": ["2024-01-31T10:00:00", "2024-01-31 23:59:59.5", "2024-03-01T08:00:00+02:00", "2024-01-31"],
    "string": [*WORDS, "A & B", "a < b", 'say "hi"', "two\nlines", "12 kg"],
}
NAMES = ["id", "name", "qty", "price", "day", "note", "tag", "item", "größe", "x:code", "a-b", "a.b"]
OPTIONS = {
    "attributePrefix": ["@", "", "attr_"],
    "valueTag": ["v", "#text"],
    "excludeAttribute": ["true", "false"],
    "inferSchema": ["false", "true"],
    "nullValue": ["", "n/a", "0"],
    "ignoreSurroundingSpaces": ["false", "true"],
    "ignoreNamespace": ["true"],
    "prefersDecimal": ["true"],
    "preferDate": ["false"],
    "dateFormat": ["dd/MM/yyyy", "yyyy-MM-dd"],
    "timestampFormat": ["yyyy-MM-dd'T'HH:mm:ss"],
    "timeZone": ["Asia/Tokyo"],
    "columnNameOfCorruptRecord": ["bad"],
}


class Shape:
    """What the elements of one name usually look like."""

    def __init__(self, pick: Random, name: str, depth: int) -> None:
        self.name, self.kind = name, pick.choice([*VALUES, "string", "int"])
        self.repeats = depth > 0 and pick.random() < 0.15
        keys = pick.sample(["id", "unit", "x:lang", "k"], pick.choice([0, 0, 0, 0, 1, 2]))
        self.attributes = {key: pick.choice(list(VALUES)) for key in keys}
        width = pick.randint(1, 4) if depth == 0 or (depth < 3 and pick.random() < 0.2) else 0
        self.children = [Shape(pick, child, depth + 1) for child in pick.sample(NAMES, width)]

    def fields(self, pick: Random) -> list[str]:
        fields = [f"`_{key}` {kind}" for key, kind in self.attributes.items()]
        return fields + [f"`{child.name}` {child.ddl(pick)}" for child in self.children]

    def ddl(self, pick: Random) -> str:
        kind = self.kind if pick.random() < 0.8 else pick.choice([*VALUES, "float", "smallint", "timestamp_ntz"])
        if (self.children or self.attributes) and pick.random() < 0.85:
            kind = f"struct<{', '.join(self.fields(pick) + ([] if self.children else [f'_VALUE {kind}']))}>"
        return f"array<{kind}>" if self.repeats != (pick.random() < 0.08) else kind

    def write(self, pick: Random, gap: str, odd: float) -> str:
        name = self.name.upper() if self.name in ("id", "name") and pick.random() < odd / 3 else self.name
        present = [(key, kind) for key, kind in self.attributes.items() if pick.random() > odd * 2]
        start = name + "".join(f" {key}={quoteattr(value(pick, kind, odd))}" for key, kind in present)
        if pick.random() < odd:
            return pick.choice([f"<{start}/>", f"<{start} />", f"<{start}></{name}>", f"<{start}> </{name}>"])
        if not self.children or pick.random() < odd / 2:
            return f"<{start}>{text(pick, self.kind, odd)}</{name}>"
        parts = []
        for child in self.children:
            times = pick.randint(0, 3) if child.repeats else int(pick.random() > odd)
            parts += [child.write(pick, gap, odd) for _ in range(times)]
        if pick.random() < odd:
            parts.insert(pick.randint(0, len(parts)), pick.choice(["see", "7", "<!-- <row> -->", "<?pi x?>"]))
        return f"<{start}>{gap}{gap.join(parts)}{gap}</{name}>"


def value(pick: Random, kind: str, odd: float) -> str:
    if pick.random() < odd:
        return pick.choice(["", " ", "n/a", " 5 ", *VALUES[pick.choice(list(VALUES))]])
    return pick.choice(VALUES[kind] if odd else VALUES[kind][:2])


def text(pick: Random, kind: str, odd: float) -> str:
    plain = value(pick, kind, odd)
    if pick.random() >= odd:
        return escape(plain)
    return pick.choice([f"<![CDATA[{plain}]]>", f"&#65;{escape(plain)}", f"{escape(plain)}<!-- c -->1"])


def damaged(pick: Random, document: str) -> str:
    at = pick.choice([at for at, letter in enumerate(document) if letter == ">"] or [0]) + 1
    if pick.random() < 0.25:
        return document[: pick.randint(0, len(document))]
    return document[:at] + pick.choice(["A & B", "R&D", "&nbsp;", "1 < 2", "\x01", "<br>", "</b>"]) + document[at:]


def document(pick: Random, row: Shape, odd: float) -> tuple[str, bytes]:
    """Its encoding and its bytes."""
    gap = pick.choice(["", "", "\n  ", "\r\n"])
    rows = [row.write(pick, gap, odd) for _ in range(pick.choice([0, 1, 2, 2, 3, 3, 4, 6]))]
    body = "\n".join(rows)
    frames = ["<all>\n{}\n</all>\n", '<all xmlns:x="urn:x"><made>2024</made><list>{}</list></all>', "{}\n"]
    [frame] = pick.choices(frames, [12, 6, 1])
    [encoding] = pick.choices(["UTF-8", "ISO-8859-1", "GBK", "UTF-16"], [30, 2, 1, 1])
    start = f'<?xml version="1.0" encoding="{encoding}"?>\n' if pick.random() < 0.6 else ""
    start += pick.choices(["", "<!DOCTYPE all>\n", "<!-- export -->\n"], [18, 1, 1])[0]
    whole = start + frame.format(body)
    if pick.random() < 0.12:
        whole = damaged(pick, whole)
    mark = b"\xef\xbb\xbf" if encoding == "UTF-8" and pick.random() < 0.05 else b""
    return encoding, mark + whole.encode(encoding, "xmlcharrefreplace" if "größe" not in whole else "replace")


def draft(pick: Random, row: Shape) -> Draft:
    odd = pick.choice([0, 0.03, 0.1, 0.2])
    files: dict[str, Any] = {}
    options = {"rowTag": row.name if pick.random() < 0.96 else pick.choice(["ROW", "all", "id"])}
    for number in range(pick.choice([1, 1, 1, 2, 3])):
        encoding, content = document(pick, row, odd)
        if encoding != "UTF-8" and pick.random() < 0.5:
            options["encoding"] = encoding
        if pick.random() < 0.05:
            files[f"data/{number}.xml.gz"] = {"base64": base64.b64encode(gzip.compress(content, mtime=0)).decode()}
        else:
            files[f"data/{number}.xml"] = stored(content)
    options |= some(pick, 0.08, OPTIONS) | some(pick, 0.25, {"mode": ["PERMISSIVE", "DROPMALFORMED", "FAILFAST"]})
    conf = small_splits(pick, 0.1) | some(
        pick, 0.05, {"spark.sql.legacy.useLegacyXMLParser": ["true"], "spark.sql.caseSensitive": ["true"]}
    )
    return files, {"api": "xml", "options": options, "conf": conf}


def inferred(pick: Random) -> Draft:
    return draft(pick, Shape(pick, pick.choice(["row", "row", "r", "x:row", "item"]), 0))


def typed(pick: Random) -> Draft:
    row = Shape(pick, pick.choice(["row", "r"]), 0)
    files, read = draft(pick, row)
    fields = [field for field in row.fields(pick) if pick.random() < 0.9] or ["other string"]
    fields += ["_corrupt_record string"] * (pick.random() < 0.4)
    return files, {**read, "schema": ", ".join(fields)}
