"""JSON: shapes, types and broken records."""

from __future__ import annotations

from random import Random

from .common import Draft, small_splits, some, stored
from .delimited import MODES

SCALARS = [
    ["1", "-7", "0", "300", "2147483648", "9223372036854775808", "1" * 25, "1" * 40],
    ["1.5", "1.50", "1e3", "-0.0", "2.5E-7", "123456789.123", "NaN", "-Infinity", "0.001"],
    [
        '"a"',
        '""',
        '"北京"',
        '"l\\nb\\t\\"q\\""',
        '"\\u00e9\\ud83d\\ude00"',
        "'single'",
        '"12"',
        '"NaN"',
        '"1,000.5"',
        '"aGk="',
    ],
    ['"2024-01-31"', '"2024-01-31T10:20:30Z"', '"2024-01-31 10:20:30.5"', '"31/01/2024"'],
    ["true", "false"],
    ["null"],
]
BROKEN = [
    "01",
    "+1",
    ".5",
    "1.",
    "tru",
    "abc",
    '"a\tb"',
    '"\\x"',
    "[1,]",
    "/* c */ 1",
    "{a:1}",
    '"open',
    "",
    "INF",
    "1 2",
]
KEYS = ["a", "b", "c", "id", "Z", "_k", "x y"]
ATOMS = [
    "string",
    "string",
    "int",
    "bigint",
    "tinyint",
    "double",
    "float",
    "boolean",
    "decimal(10,2)",
    "date",
    "timestamp",
    "binary",
]
LENIENCY = [
    "allowComments",
    "allowUnquotedFieldNames",
    "allowNumericLeadingZeros",
    "allowBackslashEscapingAnyCharacter",
    "allowUnquotedControlChars",
]


def value(pick: Random, shape: Random, depth: int) -> str:
    """`shape` is seeded by the key, so that records mostly agree on a key's type."""
    kind = (pick if pick.random() < 0.15 else shape).random()
    if pick.random() < 0.025:
        return pick.choice(BROKEN)
    if depth < 2 and kind < 0.15:
        seed = shape.random()
        return (
            "["
            + pick.choice([",", ", "]).join(value(pick, Random(seed), depth + 1) for _ in range(pick.randint(0, 3)))
            + "]"
        )
    if depth < 2 and kind < 0.3:
        return record(pick, shape.random(), depth + 1)
    return pick.choice(SCALARS[int(kind * 1000) % len(SCALARS)][: pick.choice([2, 99])])


def record(pick: Random, seed: float, depth: int = 0) -> str:
    keys = pick.sample(KEYS[: pick.choice([3, 3, 7])], pick.randint(0 if depth else 1, 3))
    if pick.random() < 0.03:
        keys.append(pick.choice(["a", "A", "B"]))
    colon = pick.choice([":", ": "])
    return "{" + ",".join(f'"{key}"{colon}{value(pick, Random(f"{seed}{key}"), depth)}' for key in keys) + "}"


def inferred(pick: Random) -> Draft:
    seed, files, multi_line = pick.random(), {}, pick.random() < 0.25
    for index in range(pick.choice([1, 1, 2])):
        lines = [record(pick, seed) for _ in range(pick.randint(1, 4))]
        if pick.random() < 0.25:
            odd = [
                "",
                " ",
                "[]",
                "{}",
                "7",
                "null",
                '"s"',
                "[1]",
                "{",
                lines[0] * 2,
                lines[0] + ",",
                f"[{lines[0]},{lines[-1]}]",
            ]
            lines.insert(pick.randint(0, len(lines)), pick.choice([*odd, f"[{lines[0]},null]", f"[{lines[0]},2]"]))
        as_array = pick.random() < (0.7 if multi_line else 0.05)
        text = "[\n" + ",\n".join(lines) + "\n]" if as_array else pick.choice(["\n", "\r\n"]).join(lines) + "\n"
        codec = pick.choices(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"], [88, 5, 2, 2, 3])[0]
        files[f"data/{index}.json"] = stored(text.encode(codec))
    flags = [*LENIENCY, "primitivesAsString", "prefersDecimal", "dropFieldIfAllNull", "inferTimestamp"]
    options = some(pick, 0.07, {flag: ["true"] for flag in flags}) | some(pick, 0.2, {"mode": MODES})
    rare = {"allowSingleQuotes": ["false"], "allowNonNumericNumbers": ["false"], "columnNameOfCorruptRecord": ["bad"]}
    options |= some(pick, 0.04, {**rare, "encoding": ["UTF-8", "UTF-16LE", "UTF-16", "GBK"], "lineSep": ["\n"]})
    if multi_line:
        options["multiLine"] = "true"
    return files, {"api": "json", "options": options, "conf": small_splits(pick, 0.1)}


def column_type(pick: Random, depth: int = 0) -> str:
    kind = pick.random()
    if depth == 2 or kind < 0.7:
        return pick.choice(ATOMS)
    inner = column_type(pick, depth + 1)
    return pick.choice([f"array<{inner}>", f"map<string,{inner}>", f"struct<a:{inner},b:{pick.choice(ATOMS)}>"])


def typed(pick: Random) -> Draft:
    files, read = inferred(pick)
    columns = [f"{key} {column_type(pick)}" for key in pick.sample("abc", pick.randint(1, 3))]
    read["options"] |= some(pick, 0.1, {"dateFormat": ["dd/MM/yyyy"], "timestampFormat": ["yyyy-MM-dd HH:mm:ss.S"]})
    return files, {**read, "schema": ", ".join(columns + pick.choice([[], ["_corrupt_record string"]]))}
