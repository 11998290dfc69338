"""The rows as Markdown: jottle against other solvers, beside itself and beside an earlier build."""

from bench import Row, Timing

AGAINST_PEERS = """\
| Job | jottle | Memory | Peer | Time | Memory | Times as fast | Remarks |
|---|--:|--:|---|--:|--:|--:|---|"""

BESIDE_ITSELF = """\
| Job | Time | Memory | Beside | Time | Memory | Times as long | Remarks |
|---|--:|--:|---|--:|--:|--:|---|"""

BESIDE_EARLIER = """\
| Job | Time | Memory | Earlier build | Memory | Times as long | By processor time |
|---|--:|--:|--:|--:|--:|--:|"""


def render(rows: list[Row]) -> str:
    against_peers = [line(row, times_as_fast(row)) for row in rows if row.is_against_peer]
    beside_itself = [line(row, times_as_long(row)) for row in rows if not row.is_against_peer]
    beside_earlier = [earlier_line(row, row.ours.earlier) for row in rows if row.ours.earlier]
    tables = [
        (AGAINST_PEERS, against_peers),
        (BESIDE_ITSELF, beside_itself),
        (BESIDE_EARLIER, beside_earlier),
    ]
    return "\n\n".join("\n".join([header, *lines]) for header, lines in tables if lines)


def times_as_fast(row: Row) -> str:
    if row.theirs is None:
        return ""
    ratio = figure(row.theirs.seconds / row.ours.seconds)
    return f"over {ratio}" if row.theirs.is_cut else ratio


def times_as_long(row: Row) -> str:
    if row.theirs is None:
        return ""
    return figure(row.ours.seconds / row.theirs.seconds)


def line(row: Row, ratio: str) -> str:
    theirs = cells(row.theirs) if row.theirs else ["not given" if row.against else "", ""]
    return f"| {' | '.join([row.job, *cells(row.ours), row.against, *theirs, ratio, row.remark])} |"


def earlier_line(row: Row, earlier: Timing) -> str:
    ours = row.ours
    by_clock = figure(ours.seconds / earlier.seconds)
    by_processor = figure(ours.core_seconds / earlier.core_seconds) if earlier.core_seconds else ""
    return f"| {' | '.join([row.job, *cells(ours), *cells(earlier), by_clock, by_processor])} |"


def cells(timing: Timing) -> list[str]:
    seconds, peak = timing.seconds, timing.peak_bytes
    duration = f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1e3)} ms"
    if timing.is_cut:
        duration = f"over {duration}"
    return [duration, f"{peak / 2**20:,.0f} MiB" if peak else ""]


def figure(number: float) -> str:
    """Three significant digits, or more if the whole part has more."""
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"
