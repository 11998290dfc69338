"""Times many games at once, and the values of small positions.

With the path of an earlier build of the command line, it also times a loop over that.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import jottle

OPENERS = (
    "adieu audio stare raise slate crane arise irate train great "
    "heart house arose trace least steam roast share about crate"
)
GAMES = 10_000

# So many of the games are timed in the loop.
LOOPED = 100


def random_game(puzzle: jottle.Puzzle, dice: random.Random) -> dict[str, object]:
    """A game in which each guess after the opener is any word that fits."""
    position = puzzle.position()
    answer, guesses = dice.choice(position.candidates), [dice.choice(OPENERS.split())]
    while guesses[-1] != answer and len(guesses) < 6:
        position = position.after(guesses[-1], jottle.score(guesses[-1], answer))
        guesses.append(dice.choice(position.candidates))
    return {"guesses": guesses, "answer": answer}


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def time_small_positions(puzzle: jottle.Puzzle) -> None:
    parts = [part for word in OPENERS.split() for part in puzzle.position().split(word).values()]
    small = [part for part in parts if len(part.candidates) <= 10 and "GGGGG" not in part.clues[0]]
    best = [seconds(lambda part: puzzle.solve(part.clues).best, part) for part in small]
    values = [seconds(jottle.Position.values, part) for part in small]
    for job, times in ("the best guess", best), ("values()", values):
        mean, slow = statistics.mean(times), statistics.quantiles(times, n=100)[-1]
        print(f"{job}: {1e3 * mean:.3f} ms on average, and 99% within {1e3 * slow:.3f} ms")


def main() -> None:
    puzzle, dice = jottle.Puzzle(progress=False), random.Random(0)
    time_small_positions(puzzle)
    games = [random_game(puzzle, dice) for _ in range(GAMES)]
    batch = seconds(puzzle.review_games, games)
    print(f"{GAMES} games: {batch:.1f} s")
    if earlier := sys.argv[1:2]:

        def loop(some: list[dict[str, object]]) -> None:
            for game in some:
                record = json.loads(json.dumps(game))
                command = [*earlier, "review", *record["guesses"], "--answer", record["answer"]]
                subprocess.run(
                    [*command, "--lists", "nyt-extended"], capture_output=True, check=True
                )

        # The first games fill its cache with the openers.
        loop(games[-LOOPED:])
        each = seconds(loop, games[:LOOPED]) / LOOPED
        print(f"the loop: {1e3 * each:.0f} ms a game, {each * GAMES / batch:.0f} times as long")


if __name__ == "__main__":
    main()
