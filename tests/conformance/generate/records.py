"""Lines across splits, codecs, archives and sequence files."""

from __future__ import annotations

import bz2
import gzip
import io
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from random import Random
from typing import Any

import pyarrow

from .common import WORDS, Draft, small_splits, some, stored

RDDS = ["textFile", "wholeTextFiles", "newAPIHadoopFile"]


def lines(pick: Random, api: str, count: int, end: str = "\n") -> bytes:
    def line(index: int) -> str:
        word = pick.choice(WORDS) * pick.choice([1, 1, 1, 2, 12])
        return f'{{"n":{index},"w":"{word}"}}' if api == "json" else f"{index},{word}"

    return "".join((line(index) if pick.random() < 0.9 else "") + end for index in range(count)).encode()


def cut_up(pick: Random, api: str, chance: float, most: int) -> dict[str, Any]:
    if api not in RDDS:
        return {"api": api, "conf": small_splits(pick, chance, most), "options": some(pick, 0.5, {"header": ["true"]})}
    limit = {"spark.hadoop.mapreduce.input.fileinputformat.split.maxsize": [str(pick.randint(most // 8, most))]}
    conf = some(pick, chance, limit) if api == "newAPIHadoopFile" else {}
    return {"api": api, "conf": conf, "minPartitions": pick.choice([None, 1, 3, 7])}


def splits(pick: Random) -> Draft:
    api, end = pick.choice(["csv", "json", "text", *RDDS]), pick.choice(["\n", "\n", "\r\n", "\r", "|", "<>"])
    read = cut_up(pick, api, 0.9, 80)
    if end in ("|", "<>") or pick.random() < 0.1:
        if api not in RDDS:
            read["options"]["lineSep"] = end
        elif end in ("|", "<>"):
            read["conf"]["spark.hadoop.textinputformat.record.delimiter"] = end
    if api == "text":
        read["options"] |= some(pick, 0.15, {"wholetext": ["true"]})
    files = {}
    for index in range(pick.randint(1, 3)):
        content = pick.choice([b"", b"", b"\xef\xbb\xbf"]) + lines(pick, api, pick.randint(0, 12), end)
        files[f"data/{index}"] = stored(content.removesuffix(pick.choice([b"", end.encode()])))
    return files, read


def hadoop_frames(codec: str) -> Callable[[bytes], bytes]:
    def pack(content: bytes) -> bytes:
        blocks = [content[at : at + 100] for at in range(0, len(content), 100)]
        chunks = [pyarrow.compress(block, codec, asbytes=True) for block in blocks]
        return b"".join(struct.pack(">II", len(block), len(chunk)) + chunk for block, chunk in zip(blocks, chunks))

    return pack


PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "gz": lambda content: gzip.compress(content, mtime=0),
    "bz2": bz2.compress,
    "deflate": zlib.compress,
    "zst": lambda content: pyarrow.compress(content, "zstd", asbytes=True),
    "snappy": hadoop_frames("snappy"),
    "lz4": hadoop_frames("lz4_raw"),
    "txt": lambda content: content,
}


def checksums(content: bytes) -> bytes:
    sums = (struct.pack(">I", zlib.crc32(content[at : at + 512])) for at in range(0, len(content), 512))
    return b"crc\0" + struct.pack(">I", 512) + b"".join(sums)


def codecs(pick: Random) -> Draft:
    api = pick.choice(["csv", "csv", "json", "text", "text", *RDDS])
    read, files = cut_up(pick, api, 0.4, 400), {}
    for index in range(pick.choice([1, 1, 2])):
        suffix = pick.choice(["gz", "gz", "bz2", *PACKERS])
        parts = pick.choice([1, 1, 3]) if suffix in ("gz", "bz2", "zst") else 1
        content = b"".join(PACKERS[suffix](lines(pick, api, pick.randint(1, 15))) for _ in range(parts))
        harm = pick.random()
        if harm < 0.1 and suffix in ("gz", "bz2", "deflate", "zst"):
            content = pick.choice([content[: -pick.choice([1, 4, 20])], content + b"\0" * 16, lines(pick, api, 3)])
        elif harm < 0.2:
            suffix = pick.choice([suffix.upper(), {"gz": "gzip", "zst": "zstd"}.get(suffix, suffix)])
        files[f"data/{index}.{suffix}"] = stored(content)
        if pick.random() < 0.15:
            files[f"data/.{index}.{suffix}.crc"] = stored(
                pick.choice([checksums(content), checksums(content + b"x"), b""])
            )
    if api not in RDDS:
        read["options"] |= some(pick, 0.15, {"ignoreCorruptFiles": ["true"], "multiLine": ["true"]})
    return files, read


def archives(pick: Random) -> Draft:
    api, suffix, packed = (
        pick.choice(["csv", "json", "text"]),
        pick.choice(["zip", "tar", "tar.gz", "tgz"]),
        io.BytesIO(),
    )
    names = pick.sample(["a.csv", "b.txt", "in/c.csv", "_d.csv", "__MACOSX/e.csv", ".f"], pick.randint(1, 3))
    members = {name: lines(pick, api, pick.randint(1, 4)) for name in names}
    if suffix == "zip":
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    else:
        with tarfile.open(fileobj=packed, mode="w") as tar:
            for name, content in members.items():
                info = tarfile.TarInfo(name)
                info.size = len(content)
                tar.addfile(info, io.BytesIO(content))
    files = {f"data/all.{suffix}": stored(PACKERS["gz" if "gz" in suffix else "txt"](packed.getvalue()))}
    if pick.random() < 0.4:
        files["data/plain"] = stored(lines(pick, api, 3))
    options = some(pick, 0.4, {"header": ["true"], "inferSchema": ["true"]}) | some(
        pick, 0.15, {"archivePathFilter": ["*.csv"]}
    )
    return files, {
        "api": api,
        "options": options,
        "conf": some(pick, 0.9, {"spark.sql.files.archive.reader.enabled": ["true"]}),
    }


def varint(number: int) -> bytes:
    if -112 <= number <= 127:
        return struct.pack("b", number)
    size = ((~number if number < 0 else number).bit_length() + 7) // 8
    return struct.pack("b", (-120 if number < 0 else -112) - size) + (~number if number < 0 else number).to_bytes(size)


def text(word: str) -> bytes:
    return varint(len(word.encode())) + word.encode()


WRITABLES: dict[str, Callable[[Random], bytes]] = {
    "Text": lambda pick: text(pick.choice(WORDS) * pick.choice([1, 1, 40])),
    "IntWritable": lambda pick: struct.pack(">i", pick.randint(-999, 10**9)),
    "LongWritable": lambda pick: struct.pack(">q", pick.randint(-(10**15), 10**15)),
    "VLongWritable": lambda pick: varint(pick.randint(-(10**9), 10**9) // pick.choice([1, 10**7])),
    "DoubleWritable": lambda pick: struct.pack(">d", pick.random() * 10 ** pick.randint(-5, 20)),
    "FloatWritable": lambda pick: struct.pack(">f", pick.random() * 10 ** pick.randint(-5, 12)),
    "BooleanWritable": lambda pick: pick.choice([b"\0", b"\1"]),
    "BytesWritable": lambda pick: struct.pack(">i", 3) + pick.randbytes(3),
    "NullWritable": lambda pick: b"",
}
SEQUENCE_CODECS = {
    "DefaultCodec": "deflate",
    "GzipCodec": "gz",
    "BZip2Codec": "bz2",
    "SnappyCodec": "snappy",
    "Lz4Codec": "lz4",
}


def sequence_file(pick: Random, key: str, value: str) -> bytes:
    style, codec, sync = (
        pick.choice(["plain", "record", "block"]),
        pick.choice(list(SEQUENCE_CODECS)),
        pick.randbytes(16),
    )
    style = "plain" if "NullWritable" in (key, value) else style
    pack = PACKERS[SEQUENCE_CODECS[codec]]
    out = b"SEQ\6" + text(f"org.apache.hadoop.io.{key}") + text(f"org.apache.hadoop.io.{value}")
    out += bytes([style != "plain", style == "block"])
    out += (b"" if style == "plain" else text(f"org.apache.hadoop.io.compress.{codec}")) + b"\0\0\0\0" + sync
    # No split is shorter than 100 KiB, so only a long file has several.
    most = 900 if pick.random() < 0.15 else 4
    for group in range(pick.randint(1, 5)):
        pairs = [(WRITABLES[key](pick), WRITABLES[value](pick)) for _ in range(pick.randint(1, most))]
        out += b"\xff" * 4 + sync if group or style == "block" else b""
        if style == "block":
            out += varint(len(pairs))
            for half in zip(*pairs):
                for buffer in (pack(b"".join(varint(len(item)) for item in half)), pack(b"".join(half))):
                    out += varint(len(buffer)) + buffer
            continue
        for left, right in pairs:
            body = pack(right) if style == "record" else right
            out += struct.pack(">ii", len(left) + len(body), len(left)) + left + body
    return out


def sequence_files(pick: Random) -> Draft:
    key, value = pick.choices(list(WRITABLES), k=2)
    files = {f"data/part-{index}": stored(sequence_file(pick, key, value)) for index in range(pick.choice([1, 1, 2]))}
    return files, {"api": "sequenceFile", "minPartitions": pick.choice([None, 1, 3, 6])}
