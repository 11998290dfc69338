"""A chart of jottle's times beside its peers'."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

TICKS = {0.01: "10 ms", 1: "1 s", 60: "1 min", 3600: "1 hour", 86400: "1 day"}
OURS, THEIRS = "#2e7d32", "#757575"


class Race(NamedTuple):
    job: str
    peer: str
    ours: float
    theirs: float
    ratio: str


def draw(races: Sequence[Race], path: Path) -> None:
    """Each race is a row, with a dot for each program on a logarithmic axis of time."""
    figure = Figure(figsize=(8.5, 0.9 + 0.5 * len(races)), layout="constrained")
    axes = figure.subplots()
    rows = range(len(races))
    ours, theirs = [race.ours for race in races], [race.theirs for race in races]
    axes.hlines(rows, ours, theirs, color="#bdbdbd", linewidth=2)
    axes.plot(ours, rows, "o", color=OURS, markersize=8, label="jottle")
    axes.plot(theirs, rows, "o", color=THEIRS, markersize=8, label="peer")
    for row, race in enumerate(races):
        middle = (race.ours * race.theirs) ** 0.5
        axes.text(middle, row - 0.2, f"{race.ratio} times", color=OURS, ha="center", weight="bold")

    axes.set(xscale="log", xlim=(0.003, 1e6), ylim=(len(races) - 0.5, -0.7))
    axes.set_xticks(list(TICKS), list(TICKS.values()))
    axes.set_yticks(rows, [f"{race.job}\nagainst {race.peer}".replace("`", "") for race in races])
    axes.tick_params(which="both", length=0)
    axes.grid(axis="x", color="#e6e6e6")
    axes.set(axisbelow=True, frame_on=False)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    # Text stays text, and the same figures give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "jottle"}):
        figure.savefig(path, metadata={"Date": None})
