"""Weights, losses and the best pair, each beside the plain proof on `original`."""

import json
from collections.abc import Iterator

from bench import DATA, Bench, Failure, Row, Timing

PLAIN = "--lists original"


def objectives(bench: Bench) -> Iterator[Row]:
    jobs = {
        "The best opener with weights": f"{PLAIN} --weights {write_weights(bench)}",
        "The fewest losses in three": f"{PLAIN} --minimize losses --max-guesses 3",
        "The best pair, `nyt` answers": f"{PLAIN} --answers {write_nyt_answers(bench)} --fixed 2",
    }
    for job, arguments in jobs.items():
        ours = bench.solve(arguments)
        yield Row(job, ours, "jottle on `original`", bench.solve(PLAIN), describe(ours))


def write_weights(bench: Bench) -> str:
    """Each answer weighs 1, and 1 more for each million of its count, up to 100."""
    counts = dict(line.split() for line in (DATA / "counts.txt").read_text().splitlines())
    answers = (DATA / "original-answers.txt").read_text().split()
    lines = (f"{word},{1 + min(99, int(counts.get(word, 0)) // 10**6)}\n" for word in answers)
    (bench.folder / "weights.csv").write_text("".join(lines))
    return "weights.csv"


def write_nyt_answers(bench: Bench) -> str:
    (bench.folder / "nyt-answers").write_text((DATA / "nyt-answers.txt").read_text())
    return "nyt-answers"


def describe(timing: Timing) -> str:
    result = json.loads(timing.output)
    if not result["proven"]:
        raise Failure("jottle did not prove its result")
    row = result["guesses"][0]
    return f"{','.join(row.get('opening', [row['word']]))} {row.get('losses', row['total'])}"
