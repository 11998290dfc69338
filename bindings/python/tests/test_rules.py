"""Mastermind and its kin, and rules of one's own."""

import pickle

import jottle
import numpy as np
import pytest

WORDS = ["bight", "fight", "light", "might", "night", "sight"]


def earlier_or_later(guess, answer):
    return 0 if guess == answer else 700 if answer < guess else 9


def test_mastermind():
    puzzle = jottle.Puzzle(game="mastermind")
    assert (puzzle.solve().total, len(puzzle.answers)) == (5625, 1296)
    assert jottle.Puzzle(game="mastermind", colors=4).solve().total == 905
    coloured = jottle.Puzzle(game="mastermind", colors="RGBYOP", distinct=True)
    assert pickle.loads(pickle.dumps(coloured)).solve().total == 1446
    assert jottle.score("1122", "1213", game="mastermind") == "1,2"
    assert puzzle.words("1122=1,2", "1213=4,0") == ["1213"]


def test_a_function_and_its_array_are_one_rule():
    by_function = jottle.Puzzle(answers=WORDS[::-1], guesses="answers", rule=earlier_or_later)
    array = np.array([[earlier_or_later(guess, answer) for answer in WORDS] for guess in WORDS])
    for puzzle in (by_function, jottle.Puzzle(answers=WORDS, guesses="answers", rule=array)):
        assert (puzzle.game, puzzle.solve().total) == ("custom", 14)
        assert puzzle.words("light=700") == WORDS[:2]
        assert np.array_equal(puzzle.matrix(), array)
        assert puzzle.check_scorer(earlier_or_later).mismatch is None
        assert puzzle.sweep(lambda position: position.candidates[0]).results[0].total == 21


def test_a_rule_is_pickled_as_its_replies():
    rule = lambda guess, answer: guess == answer  # noqa: E731
    puzzle = jottle.Puzzle(answers=WORDS, guesses="answers", exclude=["sight"], rule=rule)
    assert pickle.loads(pickle.dumps(puzzle)).solve().total == 15


def test_an_array_in_an_unclear_order_is_refused():
    matrix = jottle.Puzzle(answers=WORDS[::-1], guesses=["films"]).matrix()
    assert jottle.Puzzle(answers=WORDS[::-1], guesses=["films"], rule=matrix).solve().total == 13
    with pytest.raises(jottle.BadInputError, match="not in alphabetical order"):
        jottle.Puzzle(answers=WORDS[::-1], guesses=["films"], rule=matrix.copy())


@pytest.mark.parametrize(
    ("rule", "error", "phrase"),
    [
        (lambda guess, answer: "GGBBB", TypeError, "must be a whole number"),
        (lambda guess, answer: 1 // 0, ZeroDivisionError, "by zero"),
        (lambda guess, answer: 1, jottle.BadInputError, "the winning reply"),
        (lambda guess, answer: -(guess != answer), jottle.BadInputError, "gets -1"),
        (np.eye(6), jottle.BadInputError, "floating-point"),
        (np.eye(5, dtype=int), jottle.BadInputError, "5 rows"),
        ({"a": 1}, TypeError, "a function, or an array"),
    ],
)
def test_a_bad_rule_names_its_cause(rule, error, phrase):
    with pytest.raises(error, match=phrase):
        jottle.Puzzle(answers=WORDS, guesses="answers", rule=rule)
