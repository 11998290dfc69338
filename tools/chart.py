"""A chart of jottle's times beside its peers', as SVG."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

WIDTH, MARGIN, ROW = 760, 16, 58
TICKS = {0.01: "10 ms", 1: "1 s", 60: "1 min", 3600: "1 hour", 86400: "1 day"}
SHORTEST, LONGEST = 0.003, 1e6
OURS, THEIRS = "#2e7d32", "#757575"


class Race(NamedTuple):
    job: str
    peer: str
    ours: float
    theirs: float
    ratio: str


def place(seconds: float) -> int:
    """Where a time lies on the logarithmic axis."""
    share = math.log(seconds / SHORTEST) / math.log(LONGEST / SHORTEST)
    return round(MARGIN + min(max(share, 0), 1) * (WIDTH - 2 * MARGIN))


def text(x: int, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def shapes(races: Sequence[Race], bottom: int) -> Iterator[str]:
    for seconds, label in TICKS.items():
        yield f'<path d="M{place(seconds)} 36V{bottom}" stroke="#e6e6e6"/>'
        yield text(place(seconds), bottom + 18, label, f'text-anchor="middle" fill="{THEIRS}"')
    yield text(MARGIN, 22, "● jottle", f'fill="{OURS}" font-weight="bold"')
    yield text(MARGIN + 80, 22, "● peer", f'fill="{THEIRS}" font-weight="bold"')
    for row, race in enumerate(races):
        y, ours, theirs = 78 + row * ROW, place(race.ours), place(race.theirs)
        yield text(MARGIN, y - 18, f"{race.job}, against {race.peer}".replace("`", ""))
        yield f'<path d="M{ours} {y}H{theirs}" stroke="#bdbdbd" stroke-width="3"/>'
        yield f'<circle cx="{ours}" cy="{y}" r="6" fill="{OURS}"/>'
        yield f'<circle cx="{theirs}" cy="{y}" r="6" fill="{THEIRS}"/>'
        style = f'text-anchor="middle" fill="{OURS}" font-weight="bold"'
        yield text((ours + theirs) // 2, y + 18, f"{race.ratio} times", style)


def draw(races: Sequence[Race]) -> str:
    bottom = 48 + len(races) * ROW
    size = f'width="{WIDTH}" height="{bottom + 30}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif"'
    lines = [f'{start} font-size="13">', f'<rect {size} fill="white"/>', *shapes(races, bottom)]
    return "\n".join([*lines, "</svg>\n"])
