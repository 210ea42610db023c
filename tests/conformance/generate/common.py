"""What the families of cases share."""

from __future__ import annotations

import base64
from random import Random
from typing import Any

# A case's files and its read call.
Draft = tuple[dict[str, Any], dict[str, Any]]
WORDS = ["ash", "Birch", "cedar row", "x", "42", "3.5", "北京", "Köln", "é", "n/a", "it's", "a-b"]


def stored(content: bytes) -> str | dict[str, str]:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(content).decode()}


def some(pick: Random, chance: float, choices: dict[str, list[str]]) -> dict[str, str]:
    """Each key with that chance, set to one of its values."""
    return {key: pick.choice(values) for key, values in choices.items() if pick.random() < chance}


def small_splits(pick: Random, chance: float, most: int = 120) -> dict[str, str]:
    if pick.random() >= chance:
        return {}
    return {
        "spark.sql.files.maxPartitionBytes": str(pick.randint(most // 8, most)),
        "spark.sql.files.openCostInBytes": str(pick.choice([0, 1, 10, most // 2])),
        **some(
            pick, 0.15, {"spark.sql.files.maxPartitionNum": ["1", "3"], "spark.sql.files.minPartitionNum": ["1", "7"]}
        ),
    }
