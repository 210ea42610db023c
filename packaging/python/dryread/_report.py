"""`check` and its report."""

from __future__ import annotations

import json
import subprocess
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, Literal

from ._command import NO_WINDOW, Error, Paths, ReadCall, command, each, message

if TYPE_CHECKING:
    from typing_extensions import Unpack

HEADLINES = {
    "clean": "Spark reads this as it is meant",
    "warnings": "There are warnings",
    "wrong": "Spark reads this without an error, and the result is wrong",
    "fails": "Spark fails on this",
}
COLOURS = {"error": "#d1242f", "warning": "#bf8700", "note": "#0969da"}


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Literal["error", "warning", "note"]
    title: str
    message: str
    fix: str
    files: list[str]
    rows: int


@dataclass(frozen=True)
class Suggestion:
    kind: str
    title: str
    evidence: str
    effect: str
    taken: bool


@dataclass(frozen=True)
class Answer:
    label: str
    outcome: str
    overrides: list[str]
    """Give them as `overrides=` to say so."""
    used: bool


@dataclass(frozen=True)
class Question:
    """A guess that the files do not settle."""

    kind: str
    text: str
    files: list[str]
    answers: list[Answer]


@dataclass(frozen=True)
class RowBalance:
    """in_files - lost + invented = in_spark. The damaged rows arrive with a wrong value."""

    in_files: int
    lost: int
    invented: int
    in_spark: int
    damaged: int

    def __str__(self) -> str:
        return f"{self.in_files:,} rows in the files; {self.in_spark:,} in Spark, of which {self.damaged:,} damaged"


class FindingsError(Error):
    """The folder has findings. `report` holds them."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report


@dataclass(frozen=True, repr=False)
class Report:
    verdict: Literal["clean", "warnings", "wrong", "fails"]
    call: str
    findings: list[Finding]
    suggestions: list[Suggestion]
    rows: RowBalance
    json: dict[str, Any] = field(compare=False)
    """All that `dryread check --json` printed."""
    questions: list[Question] = field(default_factory=list)
    offers: list[Suggestion] = field(default_factory=list)
    """The steps that only some users want. `take` takes them."""

    def raise_for_findings(self, fail_on: Literal["warning", "error"] = "warning") -> None:
        """Raise FindingsError where `dryread check --fail-on` gives exit status 1."""
        if fail_on not in ("warning", "error"):
            raise ValueError('fail_on is "warning" or "error"')
        if any(finding.severity in (fail_on, "error") for finding in self.findings):
            raise FindingsError(self)

    def __repr__(self) -> str:
        lines = [f"{found.severity}[{found.rule}]: {found.title}" for found in self.findings]
        lines += [f"question[{one.kind}]: {one.text}" for one in self.questions]
        lines += [f"suggestion[{one.kind}]: {one.title}" for one in self.suggestions if not one.taken]
        lines += [f"offer[{one.kind}]: {one.title}" for one in self.offers if not one.taken]
        return "\n".join([HEADLINES[self.verdict], self.call, str(self.rows), *lines])

    def _repr_html_(self) -> str:
        parts = [f"<h3>{HEADLINES[self.verdict]}</h3><p><code>{escape(self.call)}</code><br>{self.rows}</p>"]
        for found in self.findings:
            more = f" and {len(found.files) - 5:,} more" if len(found.files) > 5 else ""
            parts.append(
                f'<details style="border-left: 4px solid {COLOURS[found.severity]}; padding-left: 8px; margin: 6px 0">'
                f"<summary><b>{found.severity}:</b> {escape(found.title)} <small>{found.rule}</small></summary>"
                f"<p><code>{escape(', '.join(found.files[:5]))}</code>{more}</p>"
                f"<p>{escape(found.message)}</p><p><b>Fix:</b> {escape(found.fix)}</p></details>"
            )
        parts += [f"<p><b>Question:</b> {escape(one.text)}</p>" for one in self.questions]
        parts += [f"<p><b>Suggestion:</b> {escape(one.title)}</p>" for one in self.suggestions if not one.taken]
        # The classes keep a notebook from taking dollar signs for a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def check(path: Paths | None = None, *, against: Paths | None = None, **call: Unpack[ReadCall]) -> Report:
    """Compare what Spark gets with what the files hold.

    `path` is a folder, a file, a glob or a list of these; a `recipe` or a `call` may name it instead.
    `against` are earlier, good drops. Findings are no error here: see `Report.raise_for_findings`.
    """
    words = command(["check", "--json", *(f"--against={earlier}" for earlier in each(against))], path, call)
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, check=False, creationflags=NO_WINDOW)
    if done.returncode not in (0, 1):
        raise Error(message(done.stderr) or f"dryread was stopped ({done.returncode})")
    report = json.loads(done.stdout)
    rows = report["rows"]
    return Report(
        verdict=report["verdict"],
        call=report["call"],
        findings=[Finding(**{key: one[key] for key in Finding.__annotations__}) for one in report["findings"]],
        suggestions=[
            Suggestion(**{key: one[key] for key in Suggestion.__annotations__}) for one in report["suggestions"]
        ],
        rows=RowBalance(rows["inFiles"], rows["lost"], rows["invented"], rows["inSpark"], rows["damaged"]),
        json=report,
        offers=[Suggestion(**{key: one[key] for key in Suggestion.__annotations__}) for one in report["offers"]],
        questions=[
            Question(one["kind"], one["text"], one["files"], [Answer(**answer) for answer in one["answers"]])
            for one in report["questions"]
        ],
    )
