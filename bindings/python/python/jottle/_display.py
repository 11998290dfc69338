"""Results as text for a terminal, and as HTML for a notebook."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import Outcome

# A table with more rows is cut short. The result itself has them all.
MOST_ROWS = 40
# So is a row of charts.
MOST_CHARTS = 12

WON = "#538d4e"
LOST = "#c0563b"


def rows_and_remarks(outcome: Outcome) -> tuple[list[list[str]], list[str]]:
    rows, hidden = outcome["cells"][:MOST_ROWS], len(outcome["cells"]) - MOST_ROWS
    return rows, ([f"… and {hidden} more"] if hidden > 0 else []) + outcome["remarks"]


def as_text(outcome: Outcome) -> str:
    rows, remarks = rows_and_remarks(outcome)
    lines = [[name for name, _ in outcome["columns"]], *rows] if rows else []
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]

    def line(cells: Sequence[str]) -> str:
        columns = zip(cells, widths, outcome["columns"], strict=True)
        return "  ".join(
            cell.rjust(width) if is_number else cell.ljust(width)
            for cell, width, (_, is_number) in columns
        ).rstrip()

    return "\n".join([outcome["heading"], *map(line, lines), *remarks])


def as_html(outcome: Outcome, charts: Sequence[str]) -> str:
    rows, remarks = rows_and_remarks(outcome)

    def line(tag: str, cells: Sequence[str]) -> str:
        sides = ("right" if is_number else "left" for _, is_number in outcome["columns"])
        items = (
            f'<{tag} style="padding: .2em .6em; text-align: {side}">{escape(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )
        return f"<tr>{''.join(items)}</tr>"

    head = line("th", [name for name, _ in outcome["columns"]])
    body = "".join(line("td", row) for row in rows)
    table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>" if rows else ""
    # Without these classes, a notebook would set whatever is between two $ as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"{paragraph(outcome['heading'])}{table}{''.join(map(paragraph, remarks))}"
        '<div style="display: flex; flex-wrap: wrap; gap: 1em 2em">'
        f"{''.join(charts[:MOST_CHARTS])}</div></div>"
    )


def paragraph(text: str) -> str:
    return f'<p style="white-space: pre-line">{escape(text)}</p>'


def histogram(title: str, games: Mapping[int, int], cap: int | None) -> str:
    """A bar for each length of game, as long as its share. Those past the cap are lost."""
    whole, tallest = sum(games.values()) or 1, max(games.values(), default=0) or 1
    step, left, longest = 18, 28, 170
    marks = []
    for place, (guesses, count) in enumerate(sorted(games.items())):
        top, width = place * step, max(1, round(longest * count / tallest))
        colour = LOST if cap is not None and guesses > cap else WON
        marks += [
            f'<text x="{left - 6}" y="{top + 12}" text-anchor="end">{guesses}</text>',
            f'<rect x="{left}" y="{top + 1}" width="{width}" height="14" fill="{colour}"/>',
            f'<text x="{left + width + 5}" y="{top + 12}">{count / whole:.2%}</text>',
        ]
    return (
        f"<div>{paragraph(title)}"
        f'<svg role="img" aria-label="{escape(title)}" width="260" height="{len(games) * step}" '
        f'font-size="12" fill="currentColor">{"".join(marks)}</svg></div>'
    )
