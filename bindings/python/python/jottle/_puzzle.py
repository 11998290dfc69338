"""A puzzle, with a method for each command."""

import json
import os

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _scorer, _sweep
from ._arguments import USUAL, Names, NumberSource, Path, TimeLimit, Usual, WordSource
from ._engine import Engine, Replies
from ._tree import Tree, tree_source
from .errors import BadInputError
from .results import Comparison, Ranking, Review, Sheet, Solution, Sweep, Verification, Words

# A clue such as "crane=BBYBG", several between spaces, or a list of them.
Clues = str | list[str]

MOST_THREADS = 4096


class Puzzle:
    """Word lists and the rules of a game. It never changes, and threads may share it.

    The keyword arguments, here and in the methods, are the command line's options. One that names
    a file of words also takes a list, and one that names a file of numbers a dict. `progress` says
    whether long calls show a bar; by default they do in a terminal or a notebook.
    """

    def __init__(
        self,
        lists: str | None = None,
        *,
        answers: WordSource | None = None,
        guesses: WordSource | None = None,
        exclude: WordSource | None = None,
        frequencies: NumberSource | None = None,
        weights: NumberSource | None = None,
        game: str = "wordle",
        mode: str = "normal",
        max_guesses: int | None | Usual = USUAL,
        ties: str | None = None,
        length: int | None = None,
        column: Names | int = (),
        fold: Names = (),
        tiles: Names = (),
        encoding: str | None = None,
        keep_capitalized: bool = False,
        threads: int | None = None,
        memory: int | str = "2GiB",
        simd: str = "auto",
        cache_dir: Path | None = None,
        cache_limit: int | str | None = None,
        no_cache: bool = False,
        progress: bool | None = None,
    ) -> None:
        if cache_limit is None:
            cache_limit = variable("JOTTLE_CACHE_LIMIT")
        excluded = check.word_source("exclude", exclude)
        options = {
            "lists": check.maybe_text("lists", lists),
            "usual_lists": variable("JOTTLE_LISTS"),
            "answers": check.word_source("answers", answers),
            "guesses": check.word_source("guesses", guesses),
            "exclude": None if excluded == {"items": []} else excluded,
            "frequencies": check.number_source("frequencies", frequencies),
            "weights": check.number_source("weights", weights),
            "game": check.text("game", game),
            "mode": check.text("mode", mode),
            "max_guesses": check.cap(max_guesses),
            "ties": check.maybe_text("ties", ties),
            "length": check.maybe_whole("length", length, 2, 11),
            "column": check.names("column", str(column) if isinstance(column, int) else column),
            "fold": check.names("fold", fold),
            "tiles": check.names("tiles", tiles),
            "encoding": check.maybe_text("encoding", encoding),
            "keep_capitalized": bool(keep_capitalized),
            "threads": check.maybe_whole("threads", threads, 1, MOST_THREADS),
            "memory": check.size("memory", memory),
            "simd": check.text("simd", simd),
            "cache_dir": check.maybe_path("cache_dir", cache_dir or variable("JOTTLE_CACHE_DIR")),
            "cache_limit": None if cache_limit is None else check.size("cache_limit", cache_limit),
            "no_cache": bool(no_cache),
        }
        self._engine = Engine(options, progress)

    def __repr__(self) -> str:
        return f"<jottle.Puzzle: {self._engine.native.describe()}>"

    @property
    def game(self) -> str:
        """wordle or jotto."""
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

    def words(self, *clues: Clues, ranks: bool = False) -> Words:
        """The answers that fit. With `ranks`, how common each is; words may then replace clues."""
        return Words(self._engine.native.words(check.clues(clues), bool(ranks)))

    def rank(
        self,
        *clues: Clues,
        by: str = "entropy",
        top: int = 10,
        all: bool = False,
        seed: int = 0,
        nth_letter: int | None = None,
        bands: int | None = None,
        weight: float | None = None,
        beam: int | None = None,
        time_limit: TimeLimit = USUAL,
    ) -> Ranking:
        """The best guesses by a built-in strategy's score."""
        tuning = check.tuning(seed, nth_letter, bands, weight, check.effort(beam, time_limit))
        rows = check.rows(top, all) or check.MOST_32
        with self._engine.bar("rank") as on_tick:
            outcome = self._engine.native.rank(
                check.clues(clues), check.text("by", by), rows, json.dumps(tuning), on_tick
            )
        return Ranking._of(outcome)

    def solve(
        self,
        *clues: Clues,
        guess: Names = (),
        opening: Names = (),
        fixed: int | None = None,
        top: int | None = None,
        all: bool = False,
        minimize: str = "total",
        histogram: bool = False,
        tree: bool | Path = False,
        certificate: Path | None = None,
        beam: int | None = None,
        time_limit: TimeLimit = USUAL,
        journal: Path | None = None,
        shard: str | tuple[int, int] | None = None,
        bound: int | None = None,
    ) -> Solution:
        """Finds the guess that needs the fewest guesses over all answers, and proves it.

        With `tree=True` the result has the whole strategy, and with a path that is saved too.
        """
        guess, opening = check.names("guess", guess), check.names("opening", opening)
        if check.maybe_whole("fixed", fixed) not in (None, 2):
            raise BadInputError("fixed must be 2; opening= values any other number of words")
        check.refuse_together("all", all, top=top)
        check.refuse_together("fixed", fixed, journal=journal, shard=shard, bound=bound)
        check.refuse_together("opening", opening, guess=guess, fixed=fixed, top=top, all=all)
        check.refuse_together("opening", opening, journal=journal, shard=shard)
        options = {
            "guess": guess,
            "opening": opening,
            "best_pair": fixed is not None,
            "top": check.rows(top, all),
            "minimize": check.text("minimize", minimize),
            "histogram": bool(histogram),
            **tree_options(tree),
            "certificate": check.maybe_path("certificate", certificate),
            "effort": check.effort(beam, time_limit),
            "journal": check.maybe_path("journal", journal),
            "shard": check.shard(shard),
            "bound": check.maybe_whole("bound", bound, 0),
        }
        with self._engine.bar("solve") as on_tick:
            outcome, text = self._engine.native.solve(
                check.clues(clues), json.dumps(options), on_tick
            )
        return Solution._of(outcome, tree=self._tree(text))

    def sheet(
        self, word: str, *clues: Clues, beam: int | None = None, time_limit: TimeLimit = USUAL
    ) -> Sheet:
        """The best next guess for each reply to `word`."""
        effort = json.dumps(check.effort(beam, time_limit))
        with self._engine.bar("sheet") as on_tick:
            outcome = self._engine.native.sheet(
                check.text("word", word), check.clues(clues), effort, on_tick
            )
        return Sheet._of(outcome)

    def sweep(
        self,
        strategy: _sweep.Strategies = "entropy",
        *,
        secrets: _sweep.Secrets = "answers",
        opening: Names = (),
        openers: Names = (),
        runs: int = 1,
        tree: bool | Path = False,
        games: Path | None = None,
        report: Path | None = None,
        seed: int = 0,
        nth_letter: int | None = None,
        bands: int | None = None,
        weight: float | None = None,
        beam: int | None = None,
        time_limit: TimeLimit = USUAL,
    ) -> Sweep:
        """Plays every secret with each strategy.

        A strategy is a built-in one's name, or a function of a `Position`. That returns a word, or
        a score for each guess or for each candidate, of which the highest is played. Several go in
        a list, or in a dict by name. `secrets` names sets, is a list of words, or is a dict of
        either by name.
        """
        opening, openers = check.names("opening", opening), check.names("openers", openers)
        check.refuse_together("openers", openers, opening=opening, tree=tree)
        strategies, functions = _sweep.entrants(self._engine, strategy)
        effort = check.effort(beam, time_limit)
        options = {
            "strategies": strategies,
            "secrets": _sweep.secret_sets(secrets),
            "opening": opening,
            "openers": list(dict.fromkeys(openers)),
            "runs": check.whole("runs", runs),
            "tuning": check.tuning(seed, nth_letter, bands, weight, effort),
            **tree_options(tree),
            "games": check.maybe_path("games", games),
            "report": check.maybe_path("report", report),
        }
        with self._engine.bar("sweep") as on_tick:
            outcome, played, text = self._engine.native.sweep(
                json.dumps(options), functions, on_tick
            )
        return Sweep._of(outcome, tree=self._tree(text), _games_json=played)

    def review(self, *turns: Clues, answer: str | None = None) -> Review:
        """Each turn's skill and luck. The last guess is the answer, unless one is given."""
        with self._engine.bar("review") as on_tick:
            outcome = self._engine.native.review(
                check.clues(turns), check.maybe_text("answer", answer), on_tick
            )
        return Review._of(outcome)

    def verify(
        self, tree: Tree | Path, *clues: Clues, partial: bool = False, allow_losses: bool = False
    ) -> Verification:
        """Replays a tree on this puzzle, from the clues, or else from those that it records."""
        outcome = self._engine.native.verify(
            tree_source(tree), check.clues(clues), bool(partial), bool(allow_losses)
        )
        return Verification._of(outcome)

    def _tree(self, text: str | None) -> Tree | None:
        return None if text is None else Tree(self._engine, text)


def variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def tree_options(tree: object) -> dict[str, object]:
    if tree is None or isinstance(tree, bool):
        return {"wants_tree": bool(tree), "tree": None}
    return {"wants_tree": True, "tree": check.path("tree", tree)}
