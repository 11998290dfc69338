"""A puzzle, with a method for each command."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _scorer
from ._arguments import Clues, Path, takes
from ._engine import Engine, Replies, is_matrix
from ._generated import (
    AssistOptions,
    GamesOptions,
    PlayOptions,
    PuzzleOptions,
    RankOptions,
    ReviewOptions,
    SheetOptions,
    SolveOptions,
    SweepOptions,
    VerifyOptions,
    WordsOptions,
)
from ._log import Log, log_source
from ._position import Callback, Entrants, Position, Strategies, Strategy, name_of
from ._rule import Rule, Table
from ._tree import Tree, tree_source
from .results import (
    Comparison,
    Ranking,
    Review,
    Reviews,
    Sheet,
    Solution,
    Sweep,
    Verification,
    Words,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Puzzle:
    """Word lists and the rules of a game. It never changes, and threads may share it.

    The keyword arguments, here and in the methods, are the command line's options. One that names
    a file of words also takes a list, and one that names a file of numbers a dict.
    """

    @takes(PuzzleOptions)
    def __init__(
        self,
        lists: str | None = None,
        *,
        rule: Rule | None = None,
        progress: bool | None = None,
        **options: Unpack[PuzzleOptions],
    ) -> None:
        """Reads the lists.

        `lists` names a built-in pair, such as "original". `progress` says whether long calls show
        a bar; by default they do in a terminal or a notebook.

        `rule` takes the place of a game. It is a function of a guess and an answer that returns the
        reply's number, or an array of those numbers, laid out as `matrix()` is.
        """
        checked = check.options(PuzzleOptions, options)
        checked["lists"] = None if lists is None else check.text("lists", lists)
        table = None if rule is None else Table(rule, checked, is_matrix(rule))
        self._engine = Engine(checked, progress, table)

    def __repr__(self) -> str:
        return f"<jottle.Puzzle: {self._engine.native.describe()}>"

    @property
    def game(self) -> str:
        """Its name, such as wordle, or custom if it has a rule of your own."""
        return self._engine.native.rules()[0]

    @property
    def mode(self) -> str:
        """normal, hard or strict."""
        return self._engine.native.rules()[1]

    @property
    def max_guesses(self) -> int | None:
        """The cap for a whole game."""
        return self._engine.native.rules()[2]

    @property
    def length(self) -> int:
        """The tiles in a word."""
        return self._engine.native.rules()[3]

    @property
    def simd(self) -> str:
        """The vector instructions in use."""
        return self._engine.native.simd()

    @property
    def answers(self) -> list[str]:
        """The words that can be the secret, in the order of the matrix's columns."""
        return list(self._engine.answers)

    @property
    def guesses(self) -> list[str]:
        """The words that can be played, answers included, in the order of the matrix's rows."""
        return list(self._engine.guesses)

    @property
    def weights(self) -> NDArray[np.int64]:
        """How likely each answer is: 1, unless weights were given."""
        return self._engine.weights

    def matrix(self) -> Replies:
        """The reply numbers, as `[guess, answer]`. A read-only view, valid while it is held."""
        return self._engine.matrix()

    def reply_number(self, reply: str) -> int:
        """The number that the matrix has for a reply such as "BBYBG"."""
        return self._engine.native.reply_number(check.text("reply", reply))

    def check_scorer(self, scorer: _scorer.Scorer, *, vectorized: bool = False) -> Comparison:
        """Sets your scorer beside jottle's, for results and for time, until a pair differs.

        `scorer(guess, answer)` returns the reply's number, its text, or its tiles one by one. If
        it is `vectorized`, `scorer(guess, answers)` returns one of those for each answer.
        """
        return _scorer.check_scorer(self._engine, scorer, bool(vectorized))

    def position(self, *clues: Clues) -> Position:
        """The point in a game that the clues lead to, or its start."""
        return Position(self._engine, *self._engine.native.position(check.clues(clues)))

    @takes(WordsOptions)
    def words(self, *clues: Clues, **options: Unpack[WordsOptions]) -> Words:
        """The answers that fit. With `ranks`, how common each is; words may then replace clues."""
        request = request_of(WordsOptions, options, clues)
        return self._engine.run("words", request, lambda outcome, _: Words(outcome))

    @takes(RankOptions)
    def rank(
        self, *clues: Clues, by: str | Strategy | None = None, **options: Unpack[RankOptions]
    ) -> Ranking:
        """The best guesses by a strategy's score.

        `by` is a built-in strategy's name, or a function as for `sweep`. The default is "entropy",
        or "lookahead" on several boards.
        """
        name = None if by is None else name_of(by)
        functions = {name: Callback(self._engine, name, by)} if name and callable(by) else {}
        request = request_of(RankOptions, options, clues) | {"by": name}
        return self._engine.run("rank", request, Ranking._of, functions)

    @takes(SolveOptions)
    def solve(self, *clues: Clues, **options: Unpack[SolveOptions]) -> Solution:
        """Finds the guess that needs the fewest guesses over all answers, and proves it.

        With `tree=True` the result has the whole strategy, and with a path that is saved too.
        """
        request = request_of(SolveOptions, options, clues)
        if outcome := self._engine.native.solve_at_once(json.dumps(request)):
            return Solution._of(outcome)
        return self._engine.run("solve", request, Solution._of)

    @takes(SheetOptions)
    def sheet(self, word: str, *clues: Clues, **options: Unpack[SheetOptions]) -> Sheet:
        """The best next guess for each reply to `word`."""
        request = request_of(SheetOptions, options, clues) | {"word": check.text("word", word)}
        return self._engine.run("sheet", request, Sheet._of)

    @takes(SweepOptions)
    def sweep(self, strategy: Strategies | None = None, **options: Unpack[SweepOptions]) -> Sweep:
        """Plays every secret with each strategy.

        A strategy is a built-in one's name, or a function of a `Position`. That returns a word, or
        a score for each guess or for each candidate, of which the highest is played. Several go in
        a list, or in a dict by name. `secrets` names sets, is a list of words, or is a dict of
        either by name. The default strategy is that of `rank`.
        """
        request = check.options(SweepOptions, options)
        if strategy is None:
            return self._engine.run("sweep", request, Sweep._of)
        entrants = Entrants(self._engine, strategy)
        request |= {"strategy": entrants.names, "aliases": entrants.aliases}
        return self._engine.run("sweep", request, Sweep._of, entrants.functions)

    @takes(ReviewOptions)
    def review(self, *turns: Clues, **options: Unpack[ReviewOptions]) -> Review:
        """Each turn's skill and luck. The last guess is the answer, unless one is given."""
        return self._engine.run("review", request_of(ReviewOptions, options, turns), Review._of)

    @takes(GamesOptions)
    def review_games(self, records: Log, **options: Unpack[GamesOptions]) -> Reviews:
        """The review of each game in a log, and what they add up to.

        `records` is a file, a data frame, or a game for each item. A game is a dict with `guesses`,
        and `answer` or `replies`; or just its guesses.
        """
        request = check.options(GamesOptions, options) | log_source(records)
        return self._engine.run("review_games", request, Reviews._of)

    @takes(AssistOptions)
    def assist(
        self, *clues: Clues, strategy: str | None = None, **options: Unpack[AssistOptions]
    ) -> None:
        """Suggests guesses for a game that is played elsewhere, and asks for their replies."""
        name = None if strategy is None else check.text("strategy", strategy)
        self._engine.talk("assist", request_of(AssistOptions, options, clues) | {"strategy": name})

    @takes(PlayOptions)
    def play(self, **options: Unpack[PlayOptions]) -> Review | None:
        """Plays a game in which you guess, and returns its review if it has one."""
        outcome = self._engine.talk("play", check.options(PlayOptions, options))
        return Review._of(outcome) if outcome else None

    @takes(VerifyOptions)
    def verify(
        self, tree: Tree | Path, *clues: Clues, **options: Unpack[VerifyOptions]
    ) -> Verification:
        """Replays a tree on this puzzle, from the clues, or else from those that it records."""
        request = request_of(VerifyOptions, options, clues) | tree_source(tree)
        return self._engine.run("verify", request, Verification._of)


def request_of(
    kinds: type, options: Mapping[str, object], clues: Iterable[object]
) -> dict[str, object]:
    return check.options(kinds, options) | {"pasted": check.clues(clues)}
