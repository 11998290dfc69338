"""Several boards, Absurdle, and games at Python's prompt."""

import pickle

import jottle
import pytest


@pytest.fixture
def typing(monkeypatch):
    def type_lines(*lines):
        left = list(lines)

        def next_line(_prompt):
            if not left:
                raise EOFError
            return left.pop(0)

        monkeypatch.setattr("builtins.input", next_line)

    return type_lines


def test_each_call_takes_several_boards():
    puzzle = pickle.loads(pickle.dumps(jottle.Puzzle("original", boards=2)))
    assert puzzle.max_guesses == 7 and "2 boards" in repr(puzzle)
    clues = "crane=BBBBB/BYBBG", "moist=BGGGG/BBBYB"
    words = puzzle.words(*clues)
    assert words.boards[0] == ["foist", "hoist", "joist"]
    solution = puzzle.solve(*clues)
    assert solution.proven and solution.candidates == [len(each) for each in words.boards]
    assert solution.ways == 3 * len(words.boards[1])
    assert solution.mean == pytest.approx(solution.total / solution.ways, abs=1e-4)
    assert puzzle.rank(*clues).strategy == "lookahead"
    trial = puzzle.sweep(secrets="random:20").results[0]
    assert trial.games == 20 and trial.board_mean < trial.mean and trial.standard_error > 0
    with pytest.raises(jottle.BadInputError, match="board 2 has no reply"):
        puzzle.solve("crane=BBBBB")
    with pytest.raises(jottle.BadInputError, match="boards="):
        puzzle.review("crane", "moist")


def test_absurdle_has_a_line():
    solution = jottle.Puzzle(game="absurdle", target="whoop").solve("aesir=BBBBB")
    assert solution.proven and len(solution.line) == 3 and solution.line[-1] == "whoop"
    assert solution.best == solution.line[0] and solution.replies[-1] == "GGGGG"


def test_games_are_played_with_input_and_print(typing, capsys):
    typing("crane", "", "xxxxx", "moist", "serve")
    assert jottle.Puzzle("original", boards=2).play(secret="moist,serve") is None
    shown = capsys.readouterr().out
    assert "crane BBBBB      crane BYBBG" in shown and "You win in 3 guesses" in shown

    typing("BGGGG", "quit")
    jottle.Puzzle("original").assist("crane=BBBBB", opening=["crane", "moist"])
    assert "3 words left: foist hoist joist" in capsys.readouterr().out

    typing("crane", "moist")
    review = jottle.Puzzle("original").play(secret="moist")
    assert [turn.word for turn in review.turns] == ["crane", "moist"]
