"""CSV: quoting, types and encodings."""

from __future__ import annotations

from random import Random

from .common import WORDS, Draft, small_splits, some, stored

MODES = ["PERMISSIVE", "DROPMALFORMED", "dropmalformed", "FAILFAST"]
ZONES = ["Asia/Shanghai", "America/New_York", "Europe/Berlin", "+05:30"]
VALUES = {
    "int": ["0", "7", "-12", "+5", "007", "2024", "2147483647", "１２", "128", "40000"],
    "long": ["2147483648", "-9000000000", "9223372036854775807", "12"],
    "decimal": [
        "9223372036854775808",
        "1" * 30,
        "1" * 38,
        "1" * 39,
        "5.",
        "1E0",
        "1.5e1",
        "1,000",
        "12.345",
        "0.00000001",
    ],
    "double": [
        "1.5",
        "2.50",
        ".5",
        "1e3",
        "1E-4",
        "-0.0",
        "1d",
        "2f",
        " 5",
        "6 ",
        "NaN",
        "Inf",
        "-Inf",
        "Infinity",
        "0x1p3",
    ],
    "boolean": ["true", "FALSE", "True", " true", "yes"],
    "date": ["2024-01-31", "1999-12-01", "2024-02-29", "2024-1-5", "2024-01", "2024-02-30", "0001-01-01", "9999-12-31"],
    "timestamp": [
        "2024-01-31 10:20:30",
        "2024-01-31T10:20:30.123",
        "2024-03-10 02:30:00",
        "2024-10-27T02:30:00",
        "2024-01-31T10:20:30Z",
        "2024-01-31 10:20:30+08:00",
        "2024-01-31 10:20:30 UTC",
        "2024-07-01 1:2:3.1234567",
        "2024-01-31 10:20",
        "2024-01-31T10",
        " 2024-01-31 ",
        "2024-01-31 25:00:00",
        "1900-01-01 00:00:00",
    ],
    "spelled": ["31/01/2024", "01/02/2024", "1/2/24", "20240131", "31.01.2024", "31-Jan-2024", "01/31/2024 10:20 PM"],
    "clock": [
        "2024/01/31 10:20",
        "2024/01/31 10:20:30",
        "2024-01-31T10:20:30.5+01:00",
        "20240131102030",
        "06:30:00",
        "3:04",
    ],
    "other": ["", "", "null", "NA", "nan", "inf", "1L", "0x1F", "12%", "-", "abc", " "],
}
DATE_FORMATS = ["dd/MM/yyyy", "M/d/yy", "yyyyMMdd", "dd.MM.yyyy", "dd-MMM-yyyy", "yyyy-M-d", "yyyy-MM"]
TIMESTAMP_FORMATS = [
    "yyyy/MM/dd HH:mm",
    "yyyy/MM/dd HH:mm[:ss]",
    "MM/dd/yyyy hh:mm a",
    "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
    "yyyyMMddHHmmss",
    "yyyy-MM-dd HH:mm:ss",
]
SCHEMA_TYPES = {
    "int": ["int", "tinyint", "smallint", "bigint"],
    "long": ["bigint", "int", "float"],
    "decimal": ["decimal(10,2)", "decimal(38,0)", "decimal(12,10)", "decimal", "double"],
    "double": ["double", "float", "decimal(8,3)"],
    "boolean": ["boolean"],
    "date": ["date", "timestamp"],
    "timestamp": ["timestamp", "timestamp_ntz", "date"],
    "spelled": ["date", "timestamp"],
    "clock": ["timestamp", "timestamp_ntz"],
    "other": ["string", "varchar(3)", "int", "binary"],
}
# Python's name for an encoding, names that a user might give Java for it, and text that it can hold.
ENCODINGS = [
    ("utf-8", ["UTF-8", "utf8", "US-ASCII"], "北京 Köln 😀 Иван"),
    ("utf-8-sig", ["UTF-8", "ISO-8859-1"], "上海 é"),
    ("gbk", ["GBK", "GB2312", "GB18030"], "张伟 北京 億 镕 绿茶 ·"),
    ("big5", ["Big5", "MS950"], "台北 許功蓋 高雄"),
    ("cp932", ["Shift_JIS", "windows-31j"], "東京 表示 ㈱ ① ｶﾅ ～"),
    ("euc_jp", ["EUC-JP"], "大阪 かな"),
    ("cp949", ["EUC-KR", "MS949"], "서울 똠방 부산"),
    ("cp1252", ["windows-1252", "ISO-8859-1", "latin1", "ISO-8859-15"], "Köln 5€ “ja” ß"),
    ("cp1251", ["windows-1251", "KOI8-R"], "Иван Москва ё"),
    ("utf-16", ["UTF-16", "UTF-16LE"], "北京 Köln 😀"),
    ("utf-16-be", ["UTF-16BE", "UTF-16"], "北京 é"),
    ("utf-32", ["UTF-32"], "北京 é"),
]


def quoting(pick: Random) -> Draft:
    sep = pick.choice([",", ",", ",", ";", "\t", "|", "||", "§"])
    pieces = ["a", "bc", "1", " ", " ", '"', '"', '""', "\\", "'", sep, "#", "NA", "é"]

    def cell() -> str:
        kind = pick.random()
        if kind < 0.45:
            return pick.choice([*WORDS, "", "", "NA", " pad "])
        inner = "".join(pick.choices([*pieces, "\n"] if kind > 0.9 else pieces, k=pick.randint(0, 4)))
        return (
            inner
            if kind < 0.6
            else '"' + pick.choice([inner, inner.replace('"', '""'), inner.replace('"', '\\"')]) + '"'
        )

    width, files = pick.randint(1, 4), {}
    for index in range(pick.choice([1, 1, 2, 3])):
        lines = [sep.join(pick.choices(["a", "b", "c", "A", "", "d e", '"f"', "NA"], k=width))]
        for _ in range(pick.randint(0, 5)):
            lines.append(sep.join(cell() for _ in range(width + pick.choice([0, 0, 0, 0, 1, -1]))))
        for _ in range(pick.choice([0, 0, 1, 2])):
            lines.insert(pick.randint(0, len(lines)), pick.choice(["", " ", "\t", "# note", sep, lines[0]]))
        end = pick.choice(["\n", "\n", "\r\n", "\r"])
        files[f"data/{index}.csv"] = pick.choice(["", "", "", "\ufeff"]) + end.join(lines) + pick.choice([end, end, ""])
    options = {
        "sep": sep,
        **some(pick, 0.7, {"header": ["true"]}),
        **some(pick, 0.3, {"multiLine": ["true"], "escape": ['"']}),
    }
    rare = {
        "quote": ["'", ""],
        "comment": ["#"],
        "nullValue": ["NA"],
        "emptyValue": ["none"],
        "ignoreLeadingWhiteSpace": ["true"],
        "ignoreTrailingWhiteSpace": ["true"],
        "mode": MODES,
        "enforceSchema": ["false"],
        "lineSep": ["\n", "\r\n", "\r"],
        "unescapedQuoteHandling": ["STOP_AT_CLOSING_QUOTE", "BACK_TO_DELIMITER", "SKIP_VALUE", "RAISE_ERROR"],
    }
    options |= some(pick, 0.1, rare) | some(pick, 0.03, {"maxColumns": ["3", "4"], "maxCharsPerColumn": ["4", "9"]})
    names = [*"abcd"[:width], *pick.choice([[], ["_corrupt_record"]])]
    schema = ", ".join(f"{name} string" for name in names) if pick.random() < 0.2 else None
    conf = small_splits(pick, 0.2) | some(pick, 0.05, {"spark.sql.caseSensitive": ["true"]})
    return files, {"api": "csv", "options": options, "schema": schema, "conf": conf}


def value(pick: Random, kind: str, mixing: float) -> str:
    if pick.random() < mixing:
        kind = pick.choice(list(VALUES))
    if kind in ("double", "long") and pick.random() < 0.3:
        return repr(pick.random() * 10 ** pick.randint(-12, 24)) if kind == "double" else str(pick.randrange(10**17))
    return pick.choice(VALUES[kind][: pick.choice([3, 99])])


def value_table(pick: Random, kinds: list[str], mixing: float) -> Draft:
    files = {}
    for index in range(pick.choice([1, 1, 2])):
        rows = [[f"c{n}" for n in range(len(kinds))]]
        rows += [[value(pick, kind, mixing) for kind in kinds] for _ in range(pick.randint(1, 4))]
        files[f"data/{index}.csv"] = "".join(";".join(row) + "\n" for row in rows)
    dated = {"dateFormat": DATE_FORMATS, "timestampFormat": TIMESTAMP_FORMATS}
    rare = {
        "nullValue": ["NA", "null"],
        "preferDate": ["false"],
        "multiLine": ["true"],
        "mode": MODES,
        "timeZone": ZONES,
    }
    options = {"header": "true", "sep": ";", **some(pick, 0.2, dated), **some(pick, 0.1, rare)}
    options |= some(pick, 0.05, {"nanValue": ["nan"], "positiveInf": ["inf"], "ignoreLeadingWhiteSpace": ["true"]})
    conf = some(pick, 0.15, {"spark.sql.session.timeZone": ZONES})
    conf |= some(pick, 0.06, {"spark.sql.legacy.timeParserPolicy": ["CORRECTED", "EXCEPTION"]})
    return files, {"api": "csv", "options": options, "conf": conf}


def inference(pick: Random) -> Draft:
    files, read = value_table(pick, pick.choices(list(VALUES), k=pick.randint(3, 8)), 0.15)
    read["options"]["inferSchema"] = "true"
    read["conf"] |= small_splits(pick, 0.15, 300) | some(pick, 0.1, {"spark.sql.timeType.enabled": ["true"]})
    return files, read


def typed(pick: Random) -> Draft:
    kinds = pick.choices(list(VALUES), k=pick.randint(1, 5))
    files, read = value_table(pick, kinds, 0.2)
    columns = [f"c{n} {pick.choice(SCHEMA_TYPES[kind])}" for n, kind in enumerate(kinds)]
    if pick.random() < 0.25:
        columns.insert(pick.randint(0, len(columns)), "_corrupt_record string")
    if pick.random() < 0.05:
        columns.append(
            pick.choice(["z array<int>", "C0 int", "z strng", "z int not null", "`z z` INTEGER COMMENT 'z'"])
        )
    return files, {**read, "schema": ", ".join(columns)}


def encodings(pick: Random) -> Draft:
    codec, names, text = pick.choice(ENCODINGS)
    words, end = [*text.split(), "x", '"a,b"'], pick.choice(["\n", "\r\n"])
    content = "".join(",".join(pick.choices(words, k=3)) + end for _ in range(pick.randint(1, 4))).encode(codec)
    if pick.random() < 0.2:
        at = pick.randrange(len(content))
        content = content[:at] + bytes(pick.choices(range(0x80, 0x100), k=pick.randint(1, 3))) + content[at:]
    options = some(pick, 0.4, {"header": ["true"], "multiLine": ["true"]}) | some(pick, 0.1, {"lineSep": ["\n"]})
    if pick.random() < 0.8:
        options["encoding"] = pick.choice(names if pick.random() < 0.7 else pick.choice(ENCODINGS)[1])
    conf = some(pick, 0.7, {"spark.sql.legacy.javaCharsets": ["true"]})
    return {"data/a.csv": stored(content)}, {"api": "csv", "options": options, "conf": conf}
