"""Positions, the values of their guesses, and many games at once."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import jottle
import numpy as np
import pandas as pd
import pytest

PUZZLE = jottle.Puzzle()
RECORDS = [
    {"guesses": ["crane", "xyzzy", "moist", "foist"], "answer": "foist", "model": "a", "n": 1},
    {"guesses": ["slate", "least"], "answer": "least", "model": "b", "n": 2},
]


def test_a_position_leads_to_others():
    position = PUZZLE.position("crane=BBBBB")
    parts = position.split("moist")
    assert sum(len(part.candidates) for part in parts.values()) == len(position.candidates)
    after = position.after("moist", "BGGGG")
    assert list(after.candidates) == list(parts["BGGGG"].candidates) == ["foist", "hoist", "joist"]
    assert after.clues == ["crane=BBBBB", "moist=BGGGG"] and after.guesses_left == 4
    with pytest.raises(jottle.NothingFitsError):
        after.after("crane", "GGGGB")
    with pytest.raises(jottle.BadInputError, match="game is over"):
        parts["GGGGG"].values()


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("clues", ["crane=BBBBB moist=BGGGG", "crane=BYGBB"])
def test_values_are_those_of_solve(mode, clues):
    position = jottle.Puzzle(mode=mode, max_guesses=3).position(clues)
    free = jottle.Puzzle(mode=mode, max_guesses=None)
    values, rates = position.values(), position.win_rates()
    assert values.shape == rates.shape == position.guesses.shape
    assert values.min() == pytest.approx(free.solve(clues).mean, abs=1e-4)
    word = position.guesses[-1]
    assert values[-1] == pytest.approx(free.solve(clues, guess=word).mean, abs=1e-4)
    safest = jottle.Puzzle(mode=mode, max_guesses=3).solve(clues, minimize="losses")
    assert rates.max() == pytest.approx(safest.guesses[0].win_rate, abs=1e-6)


def test_every_opener_has_its_value():
    start = PUZZLE.position()
    assert start.guesses[start.values().argmin()] == "tarse" and np.all(start.win_rates() == 1)


def test_many_games_are_reviewed(tmp_path):
    result = PUZZLE.review_games(RECORDS)
    assert result.summary.wins == 2 and result.games[1].record == {"model": "b", "n": 2}
    assert result.games[1].turns == PUZZLE.review("slate", "least").turns
    turns = result.to_pandas()
    assert list(turns["model"]) == list("aaaabb") and turns["invalid"].notna().sum() == 1

    frame = pd.DataFrame(RECORDS)
    frame.to_csv(tmp_path / "log.csv", index=False)
    for same in frame, iter(RECORDS), tmp_path / "log.csv", str(tmp_path / "log.csv"):
        assert PUZZLE.review_games(same).summary.turns == result.summary.turns
    assert PUZZLE.review_games([["slate", "least"], "crane moist"]).summary.games == 2
    with pytest.warns(jottle.JottleWarning, match="line 2"):
        assert PUZZLE.review_games([RECORDS[0], {"answer": "crane"}]).unread[0].line == 2


def best_after(reply):
    return PUZZLE.solve(f"crane={reply}").to_dict()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_what_a_puzzle_keeps_changes_no_result():
    replies = ["BBBBB", "BYBBG", "BYGBB", "GGGBB"] * 3
    fresh = [jottle.Puzzle().solve(f"crane={reply}").to_dict() for reply in replies[:4]] * 3
    with ThreadPoolExecutor(3) as threads:
        running = threads.map(best_after, replies)
        with multiprocessing.get_context("fork").Pool(2) as processes:
            assert processes.map_async(best_after, replies).get(60) == fresh
        assert list(running) == fresh
