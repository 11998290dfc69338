"""What the calls return. The attributes are the fields of the command line's JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _display
from ._result import Record, Result, data_frame
from ._tree import Tree

if TYPE_CHECKING:
    import pandas as pd

    from ._native import Outcome


@dataclass(frozen=True, kw_only=True)
class PuzzleSummary(Record):
    """The rules, and the sizes of the lists."""

    game: str
    mode: str
    max_guesses: int | None
    answers: int
    guesses: int
    weights_fingerprint: str | None = None


class Words(list[str]):
    """The result of `Puzzle.words`: a list, which under `ranks=True` has `ranks` too."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        rows = self.to_dict()["words"]
        super().__init__(row["word"] for row in rows)
        self.ranks: dict[str, int] = {row["word"]: row["rank"] for row in rows if "rank" in row}

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints with `--format json`."""
        data: dict[str, Any] = json.loads(self._outcome["json"])
        return data

    def to_pandas(self) -> pd.DataFrame:
        """A row for each word. It needs pandas."""
        return data_frame(self.to_dict()["words"])

    def _repr_html_(self) -> str | None:
        return _display.as_html(self._outcome, []) if self.ranks else None


@dataclass(frozen=True, kw_only=True)
class RankedGuess(Record):
    """A guess with its score. The four one-step strategies give each other's too."""

    word: str
    score: float
    candidate: bool
    entropy: float | None = None
    minimax: float | None = None
    expected_size: float | None = None
    most_parts: float | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Ranking(Result):
    """The result of `Puzzle.rank`."""

    _rows = "guesses"
    _parts = {"guesses": RankedGuess, "puzzle": PuzzleSummary}

    candidates: int
    strategy: str
    guesses: list[RankedGuess]
    puzzle: PuzzleSummary
    nth_letter: int | None = None
    proven: bool | None = None
    reason: str | None = None
    conditions: list[str] = field(default_factory=list)
    weight: int | None = None

    @property
    def best(self) -> str:
        """The first row's word."""
        return self.guesses[0].word


@dataclass(frozen=True, kw_only=True)
class SolvedGuess(Record):
    """A guess with its total, to which `status` applies."""

    word: str
    total: int | None
    mean: float | None
    status: str
    worst: int | None = None
    losses: int | None = None
    win_rate: float | None = None
    opening: list[str] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution(Result):
    """The result of `Puzzle.solve` and `merge`. It has no rows if nothing wins within the cap."""

    _rows = "guesses"
    _parts = {"guesses": SolvedGuess, "puzzle": PuzzleSummary}

    candidates: int
    proven: bool
    lower_bound: int | None
    guesses: list[SolvedGuess]
    puzzle: PuzzleSummary
    reason: str | None = None
    conditions: list[str] = field(default_factory=list)
    weight: int | None = None
    histogram: dict[int, int] | None = None
    weighted_histogram: dict[int, int] | None = None
    tree: Tree | None = None

    @property
    def best(self) -> str | None:
        """The first row's word, if a strategy was found for it."""
        return self._found.word if self._found else None

    @property
    def total(self) -> int | None:
        """That strategy's total."""
        return self._found.total if self._found else None

    @property
    def mean(self) -> float | None:
        """That strategy's mean."""
        return self._found.mean if self._found else None

    @property
    def _found(self) -> SolvedGuess | None:
        is_found = self.guesses and self.guesses[0].status in ("exact", "at-most")
        return self.guesses[0] if is_found else None

    def _charts(self) -> list[str]:
        games = self.weighted_histogram or self.histogram
        return [_display.histogram("Guesses from here", games, None)] if games else []


@dataclass(frozen=True, kw_only=True)
class SheetRow(Record):
    """The best guess after one reply."""

    reply: str
    candidates: int
    best: str | None
    total: int | None
    mean: float | None
    status: str
    words: list[str] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Sheet(Result):
    """The result of `Puzzle.sheet`."""

    _rows = "replies"
    _parts = {"replies": SheetRow, "puzzle": PuzzleSummary}

    word: str
    candidates: int
    total: int | None
    mean: float | None
    proven: bool
    replies: list[SheetRow]
    puzzle: PuzzleSummary
    reason: str | None = None
    weight: int | None = None


@dataclass(frozen=True, kw_only=True)
class Figures(Record):
    """How some games went."""

    games: int
    wins: int
    win_rate: float
    total: int
    mean: float
    worst: int
    histogram: dict[int, int]
    weighted_histogram: dict[int, int] | None = None
    weight: int | None = None
    nth_letter: int | None = None

    @classmethod
    def _complete(cls, data: dict[str, Any]) -> dict[str, Any]:
        # The JSON has the rate only with weights, where it does not follow from the counts.
        return {"win_rate": data["wins"] / data["games"], **data}


@dataclass(frozen=True, kw_only=True)
class Run(Figures):
    """The games of one seed."""

    seed: int


@dataclass(frozen=True, kw_only=True)
class Trial(Figures):
    """The games of one strategy on one set of secrets."""

    _parts = {"runs": Run}

    strategy: str
    secrets: str
    opener: str | None = None
    proven: bool | None = None
    reason: str | None = None
    conditions: list[str] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    win_rate_sd: float | None = None
    mean_sd: float | None = None


@dataclass(frozen=True, kw_only=True)
class Game(Record):
    """One game of a sweep."""

    secret: str
    count: int
    guesses: list[str]
    strategy: str
    secrets: str
    seed: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep(Result):
    """The result of `Puzzle.sweep`."""

    _rows = "results"
    _parts = {"results": Trial, "puzzle": PuzzleSummary}

    results: list[Trial]
    opening: list[str]
    seed: int
    puzzle: PuzzleSummary
    weight: int | None = None
    tree: Tree | None = None
    _games_json: str

    @cached_property
    def games(self) -> list[Game]:
        """Every game that was played."""
        return [Game._read(game) for game in json.loads(self._games_json)]

    def to_pandas(self) -> pd.DataFrame:
        """A row for each trial, with its `win_rate`. It needs pandas."""
        return data_frame(self.to_dict()["results"]).assign(
            win_rate=[trial.win_rate for trial in self.results]
        )

    def _charts(self) -> list[str]:
        def chart(trial: Trial) -> str:
            opener = f" from {trial.opener}" if trial.opener else ""
            games = trial.weighted_histogram or trial.histogram
            title = f"{trial.strategy}{opener}, on {trial.secrets}"
            return _display.histogram(title, games, self.puzzle.max_guesses)

        return [chart(trial) for trial in self.results]


@dataclass(frozen=True, kw_only=True)
class Turn(Record):
    """The skill and the luck of one guess."""

    word: str
    reply: str
    candidates: int
    best: str | None
    loss: float | None
    luck: float | None
    exact: bool
    left: int
    words_left: list[str] | None
    skill_score: int | None
    luck_score: int | None
    cap_lifted: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Result):
    """The result of `Puzzle.review`."""

    _rows = "turns"
    _parts = {"turns": Turn, "puzzle": PuzzleSummary}

    turns: list[Turn]
    solved: bool
    optimal_mean: float | None
    loss: float | None
    luck: float | None
    exact: bool
    puzzle: PuzzleSummary
    cap_lifted: bool
    risky_turn: int | None
    skill_score: int | None
    luck_score: int | None
    perfect_game: list[str] | None
    share: str
    weight: int | None = None
    # It comes last, since its name hides the type's.
    list: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Verification(Result):
    """The result of `verify`."""

    _parts = {"puzzle": PuzzleSummary}

    games: int
    total: int
    worst: int
    mean: float
    histogram: dict[int, int]
    first_guess: str
    candidates: int
    puzzle: PuzzleSummary
    wins: int
    win_rate: float
    won_within: int | None
    weighted_histogram: dict[int, int] | None = None
    weight: int | None = None

    def to_pandas(self) -> pd.DataFrame:
        """A row for each length of game. It needs pandas."""
        return data_frame(
            [{"guesses": guesses, "games": games} for guesses, games in self.histogram.items()]
        )

    def _charts(self) -> list[str]:
        return [_display.histogram("Guesses", self.weighted_histogram or self.histogram, None)]


@dataclass(frozen=True, kw_only=True)
class Mismatch:
    """A pair to which two scorers give different replies."""

    guess: str
    answer: str
    expected: str
    expected_number: int
    found: object


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison:
    """The result of `Puzzle.check_scorer`. The times are for the `pairs` that were scored."""

    mismatch: Mismatch | None
    pairs: int
    seconds: float
    jottle_seconds: float

    @property
    def agrees(self) -> bool:
        """Whether every reply was right."""
        return self.mismatch is None

    def __repr__(self) -> str:
        if pair := self.mismatch:
            verdict = (
                f"The scorers differ: the guess {pair.guess} gets {pair.expected_number} "
                f"({pair.expected}) from the answer {pair.answer}, not {pair.found!r}."
            )
        else:
            verdict = f"The scorers agree on all {self.pairs} pairs."
        yours, ours = (1e9 * time / self.pairs for time in (self.seconds, self.jottle_seconds))
        return (
            f"{verdict}\nYours took {yours:,.1f} ns a pair, and jottle's {ours:.3f} on one thread."
        )
