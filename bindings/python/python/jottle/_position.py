"""A point in a game, and a Python function as a strategy that is asked about one."""

import numbers
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from ._engine import Engine, Replies, WordArray
from .errors import BadInputError


class Position:
    """A point in a game. `Puzzle.position` makes one, and a strategy is handed one.

    Attributes:
        clues: Those so far, such as `crane=BBYBG`.
        guesses_left: Within the cap, or None if there is no cap.
        candidate_indices: The places of the candidates in `Puzzle.answers`.
    """

    def __init__(
        self,
        engine: Engine,
        clues: list[str],
        guesses_left: int | None,
        candidates: bytes,
        guesses: bytes | None,
    ) -> None:
        self._engine = engine
        self.clues = clues
        self.guesses_left = guesses_left
        self.candidate_indices = indices(candidates)
        self._guesses = guesses

    @cached_property
    def guess_indices(self) -> NDArray[np.intp]:
        """The places of the legal guesses in `Puzzle.guesses`."""
        return legal_indices(self._engine, self._guesses)

    def after(self, guess: str, reply: str | int) -> "Position":
        """The position after one more clue."""
        written = str(reply) if isinstance(reply, numbers.Integral) else check.text("reply", reply)
        clues = [*self.clues, f"{check.text('guess', guess)}={written}"]
        return Position(self._engine, *self._engine.native.position(" ".join(clues)))

    def split(self, guess: str) -> "dict[str, Position]":
        """Each reply that `guess` can get, with the position after it."""
        parts = self._engine.native.split(" ".join(self.clues), check.text("guess", guess))
        return {reply: Position(self._engine, *part) for reply, part in parts}

    def values(self) -> NDArray[np.float64]:
        """For each of `guesses`, the exact mean of the guesses from here on, with no cap."""
        return self._figures(is_mean=True)

    def win_rates(self) -> NDArray[np.float64]:
        """For each of `guesses`, the best chance of winning within the cap after it."""
        return self._figures(is_mean=False)

    def _figures(self, is_mean: bool) -> NDArray[np.float64]:
        native, clues = self._engine.native, " ".join(self.clues)
        figures = native.figures(clues, is_mean, True, None)
        if figures is None:
            with self._engine.bar("values") as on_tick:
                figures = native.figures(clues, is_mean, False, on_tick)
        return np.frombuffer(figures or b"", dtype=np.float64).copy()

    @cached_property
    def candidates(self) -> WordArray:
        """The answers that fit the clues."""
        return self._engine.answers[self.candidate_indices]

    @cached_property
    def guesses(self) -> WordArray:
        """The guesses that the mode allows."""
        return self._engine.guesses[self.guess_indices]

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        """How likely each candidate is: 1, unless the puzzle has weights."""
        return self._engine.weights[self.candidate_indices]

    @cached_property
    def counts(self) -> NDArray[np.float64]:
        """How common each candidate is."""
        return self._engine.counts[self.candidate_indices]

    @cached_property
    def matrix(self) -> Replies:
        """The reply numbers, with a row for each legal guess and a column for each candidate."""
        # An answer's cells lie together, so its column is the quick thing to copy.
        by_answer: Replies = self._engine.matrix().T[self.candidate_indices]
        if len(self.guess_indices) < len(self._engine.guesses):
            by_answer = by_answer[:, self.guess_indices]
        return by_answer.T

    def __repr__(self) -> str:
        place = f"after {' '.join(self.clues)}" if self.clues else "at the start"
        return f"<jottle.Position {place}; {len(self.candidate_indices)} left>"


# Returns a word, or a score for each guess or for each candidate. The highest is played.
Strategy = Callable[[Position], str | ArrayLike]
Strategies = str | Strategy | Iterable[str | Strategy] | Mapping[str, str | Strategy]


class Callback:
    """A strategy, as the engine calls it."""

    def __init__(self, engine: Engine, name: str, strategy: Strategy) -> None:
        self._engine = engine
        self._name = name
        self._strategy = strategy

    def __call__(
        self, clues: list[str], guesses_left: int | None, candidates: bytes, guesses: bytes | None
    ) -> str | bytes:
        choice = self._strategy(Position(self._engine, clues, guesses_left, candidates, guesses))
        if isinstance(choice, str):
            return check.text(f"the word of {self._name}", choice)
        scores = self._scores(choice)
        if len(scores) == len(self._engine.guesses):
            scores = scores[legal_indices(self._engine, guesses)]
        return scores.tobytes()

    def _scores(self, choice: ArrayLike) -> NDArray[np.float64]:
        try:
            scores = np.asarray(choice, dtype=np.float64)
        except (TypeError, ValueError, OverflowError):
            scores = None
        if scores is None or scores.ndim != 1:
            wanted = "a word, or a score for each guess or candidate"
            raise check.wrong_type(f"what {self._name} returns", wanted, choice)
        if np.isnan(scores).any():
            raise BadInputError(f"{self._name} returned a score that is not a number")
        return scores


def legal_indices(engine: Engine, packed: bytes | None) -> NDArray[np.intp]:
    return np.arange(len(engine.guesses)) if packed is None else indices(packed)


def indices(packed: bytes) -> NDArray[np.intp]:
    return np.frombuffer(packed, dtype=np.uint32).astype(np.intp)


class Entrants:
    """The strategies that `sweep` was given.

    Attributes:
        names: What the results call each.
        functions: The caller's own, by those names.
        aliases: Each built-in one that was given another name, after that name.
    """

    def __init__(self, engine: Engine, given: object) -> None:
        self.names: list[str] = []
        self.functions: dict[str, Callback] = {}
        self.aliases: list[tuple[str, str]] = []
        for name, strategy in named_strategies(given):
            if name in self.names:
                raise BadInputError(f"two strategies are called {name}; a dict gives each its name")
            self.names.append(name)
            if callable(strategy):
                self.functions[name] = Callback(engine, name, strategy)
            elif not isinstance(strategy, str):
                raise check.wrong_type(f"strategy[{name!r}]", "a name or a function", strategy)
            elif strategy != name:
                self.aliases.append((name, check.text(f"strategy[{name!r}]", strategy)))
        if not self.names:
            raise BadInputError("give at least one strategy")


def named_strategies(given: object) -> list[tuple[str, object]]:
    if isinstance(given, Mapping):
        return [(check.text("a strategy's name", name), given[name]) for name in given]
    if isinstance(given, str):
        given = check.names("strategy", given)
    elif callable(given):
        given = [given]
    strategies = check.several("strategy", given, "a name, a function, or several")
    return [(name_of(strategy), strategy) for strategy in strategies]


def name_of(strategy: object) -> str:
    if not callable(strategy):
        return check.text("a strategy that is no function", strategy)
    return str(getattr(strategy, "__name__", type(strategy).__name__)).strip("<>")
