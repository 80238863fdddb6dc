"""Results as Markdown, and their place in the docs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from harness.paths import REPOSITORY

RATIO = "{:.2f} \N{MULTIPLICATION SIGN}"
PAGE = REPOSITORY / "docs/performance.md"
BETWEEN_MARKERS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)


@dataclass(frozen=True)
class Goal:
    measure: str
    value: float
    shown_as: str
    limit: float
    at_least: bool = False

    def row(self) -> list[str]:
        met = self.value >= self.limit if self.at_least else self.value <= self.limit
        limit = f"{'≥' if self.at_least else '≤'} {self.shown_as.format(self.limit)}"
        return [self.measure, self.shown_as.format(self.value), limit, "yes" if met else "**no**"]


@dataclass(frozen=True)
class Section:
    title: str
    header: list[str]
    rows: list[list[str]]
    goals: list[Goal] = field(default_factory=list)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def markdown(preface: str, sections: list[Section]) -> str:
    goals = [goal.row() for section in sections for goal in section.goals]
    blocks = [f"{preface}\n"]
    if goals:
        blocks.append(_table(["Measure", "Result", "Target", "Met"], goals))
    blocks += [f"### {each.title}\n\n{_table(each.header, each.rows)}" for each in sections]
    return "\n".join(blocks)


def write(text: str) -> None:
    page, places = BETWEEN_MARKERS.subn(lambda _: f"\n{text}\n", PAGE.read_text())
    if not places:
        raise SystemExit(f"{PAGE} has lost its results markers")
    PAGE.write_text(page)
