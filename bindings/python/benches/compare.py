"""Time the package beside the command line, a numpy scorer and Doddle, as a Markdown table.

Run it on an idle machine, with a release build of each. Doddle's row needs
`pip install doddle 'numpy<2'`.
"""

import argparse
import contextlib
import importlib
import importlib.util
import io
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jottle
import numpy as np
from numpy.typing import NDArray

LISTS = "original"


@dataclass(frozen=True)
class Row:
    job: str
    seconds: float
    against: str
    their_seconds: float
    remark: str = ""


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def beside_command_line(
    program: str, command: str, call: Callable[[jottle.Puzzle], Any], runs: int
) -> Row:
    """The two take turns. Each reads its lists, and neither has a cache."""
    arguments = [program, *command.split(), "--lists", LISTS, "--no-cache", "--format", "json"]
    ours, theirs = [], []
    for _ in range(runs):
        seconds, result = timed(lambda: call(jottle.Puzzle(LISTS, no_cache=True, progress=False)))
        ours.append(seconds)
        seconds, output = timed(lambda: subprocess.check_output(arguments))
        theirs.append(seconds)
        if result.to_dict() != json.loads(output):
            raise SystemExit(f"the package and the command line differ on {command}")
    median = statistics.median
    return Row(f"`{command}`", median(ours), "The command line", median(theirs))


def numpy_scorer(answers: list[str]) -> Callable[[str, list[str]], NDArray[np.uint8]]:
    """Scores a guess against all the answers at once, from tables that are made beforehand."""
    letters = np.array([list(answer.encode()) for answer in answers], dtype=np.uint8).T
    is_at = {code: letters == code for code in range(ord("a"), ord("z") + 1)}
    copies = {code: places.sum(axis=0, dtype=np.int8) for code, places in is_at.items()}

    def score(guess: str, _: list[str]) -> NDArray[np.uint8]:
        codes = guess.encode()
        greens = [is_at[code][place] for place, code in enumerate(codes)]
        spare = {code: copies[code].copy() for code in codes}
        for code, green in zip(codes, greens, strict=True):
            spare[code] -= green
        replies = np.zeros(len(answers), dtype=np.uint8)
        for code, green in zip(codes, greens, strict=True):
            yellow = (spare[code] > 0) & ~green
            spare[code] -= yellow
            replies = 3 * replies + 2 * green.view(np.uint8) + yellow
        return replies

    return score


def matrices(runs: int) -> Iterator[Row]:
    puzzle = jottle.Puzzle(LISTS, no_cache=True, progress=False)
    comparison = puzzle.check_scorer(numpy_scorer(puzzle.answers), vectorized=True)
    if not comparison.agrees:
        raise SystemExit(repr(comparison))
    against = "A numpy scorer", comparison.seconds
    yield Row("Score all pairs, one thread", comparison.jottle_seconds, *against)

    with tempfile.TemporaryDirectory() as cache:
        calls: dict[str, Callable[[], object]] = {
            "`Puzzle().matrix()`, no cache": lambda: jottle.Puzzle(LISTS, no_cache=True).matrix(),
            "The same, warm cache": lambda: jottle.Puzzle(LISTS, cache_dir=cache).matrix(),
        }
        for job, call in calls.items():
            call()
            yield Row(job, statistics.median(timed(call)[0] for _ in range(runs)), *against)


def beside_doddle() -> Row:
    """Doddle builds its matrix, and then plays each answer from its own opener."""
    doddle = importlib.import_module("doddle")
    start = time.perf_counter()
    engine = doddle.Doddle(solver_type="entropy", lazy_eval=False)
    with contextlib.redirect_stdout(io.StringIO()):
        theirs = engine.benchmark()
    their_seconds = time.perf_counter() - start

    opener, words = str(theirs.opening_guess), engine.dictionary
    lists = {"answers": words.common_words, "guesses": words.all_words}
    answers, guesses = ([str(word) for word in some] for some in lists.values())
    seconds, ours = timed(
        lambda: jottle.Puzzle(answers=answers, guesses=guesses, no_cache=True).sweep(opening=opener)
    )
    totals = f"{ours.results[0].total} and {theirs.num_guesses()}"
    remark = f"Its lists, from {opener.lower()}; totals {totals}"
    return Row("Sweep by entropy", seconds, "Doddle", their_seconds, remark)


def rows(program: str, runs: int) -> Iterator[Row]:
    yield beside_command_line(program, "solve", lambda puzzle: puzzle.solve(), runs)
    yield beside_command_line(program, "sweep", lambda puzzle: puzzle.sweep(), 3 * runs)
    yield from matrices(runs)
    if importlib.util.find_spec("doddle"):
        yield beside_doddle()


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jottle", type=Path, required=True, help="the command line's binary")
    parser.add_argument("--runs", type=int, default=7, help="runs for a median; default: 7")
    options = parser.parse_args()
    print("| Job | From Python | Against | Time | Times as fast | Remarks |")
    print("|---|--:|---|--:|--:|---|")
    for row in rows(str(options.jottle.absolute()), options.runs):
        ratio = f"{row.their_seconds / row.seconds:.3g}"
        cells = row.job, duration(row.seconds), row.against, duration(row.their_seconds), ratio
        print("|", " | ".join((*cells, row.remark)), "|", flush=True)


if __name__ == "__main__":
    main()
