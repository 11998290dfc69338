"""What the calls return. The attributes are the fields of the command line's JSON."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _display, _generated
from ._generated import (
    FallbackGuess,
    ForcedWord,
    Game,
    PuzzleSummary,
    RankedGuess,
    ReviewedGame,
    Run,
    SheetRow,
    SolvedGuess,
    Trial,
    Turn,
)
from ._result import Result, data_frame, read
from ._tree import Tree

if TYPE_CHECKING:
    import pandas as pd

    from ._native import Outcome

__all__ = [
    "Comparison",
    "FallbackGuess",
    "ForcedWord",
    "Game",
    "Games",
    "Mismatch",
    "PuzzleSummary",
    "RankedGuess",
    "Ranking",
    "Review",
    "ReviewedGame",
    "Reviews",
    "Run",
    "Sheet",
    "SheetRow",
    "Solution",
    "SolvedGuess",
    "Sweep",
    "Trial",
    "Turn",
    "Verification",
    "Words",
]


class Words(list[str]):
    """The result of `Puzzle.words`: a list, which under `ranks=True` has `ranks` too.

    `boards` has a list for each board.
    """

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        rows = self.to_dict()["words"]
        super().__init__(row["word"] for row in rows)
        self.ranks: dict[str, int] = {row["word"]: row["rank"] for row in rows if "rank" in row}
        self.boards: list[list[str]] = [
            [row["word"] for row in rows if row.get("board", 1) == board + 1]
            for board in range(self.to_dict()["puzzle"].get("boards", 1))
        ]

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints with `--format json`."""
        data: dict[str, Any] = json.loads(self._outcome["json"])
        return data

    def to_pandas(self) -> pd.DataFrame:
        """A row for each word. It needs pandas."""
        return data_frame(self.to_dict()["words"])

    def _repr_html_(self) -> str | None:
        return _display.as_html(self._outcome, []) if self.ranks else None


class Games(list[Game]):
    """The games of a `Sweep`: a list, which also goes to pandas."""

    def to_pandas(self) -> pd.DataFrame:
        """A row for each game, with an `opener` if several were compared. It needs pandas."""
        rows = (asdict(game).items() for game in self)
        return data_frame([{name: each for name, each in row if each is not None} for row in rows])


@dataclass(frozen=True, kw_only=True, repr=False)
class WithTree(Result):
    @property
    def tree(self) -> Tree | None:
        """The whole strategy, if `tree=` asked for it and one was found."""
        text = self._outcome["tree"]
        return Tree(self._engine, text) if self._engine and text else None


@dataclass(frozen=True, kw_only=True, repr=False)
class Ranking(Result, _generated.RankResult):
    """The result of `Puzzle.rank`."""

    _rows = "guesses"

    @property
    def best(self) -> str:
        """The first row's word."""
        return self.guesses[0].word


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution(WithTree, _generated.SolveResult):
    """The result of `Puzzle.solve` and `merge`. It has no rows if nothing wins within the cap."""

    _rows = "guesses"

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


@dataclass(frozen=True, kw_only=True, repr=False)
class Sheet(Result, _generated.SheetResult):
    """The result of `Puzzle.sheet`."""

    _rows = "replies"


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep(WithTree, _generated.SweepResult):
    """The result of `Puzzle.sweep`."""

    _rows = "results"

    @cached_property
    def games(self) -> Games:
        """Every game that was played."""
        return Games(read(Game, game) for game in json.loads(self._outcome["games"] or "[]"))

    def _charts(self) -> list[str]:
        def chart(trial: Trial) -> str:
            opener = f" from {trial.opener}" if trial.opener else ""
            games = trial.weighted_histogram or trial.histogram
            title = f"{trial.strategy}{opener}, on {trial.secrets}"
            return _display.histogram(title, games, self.puzzle.max_guesses)

        return [chart(trial) for trial in self.results]


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Result, _generated.ReviewResult):
    """The result of `Puzzle.review`."""

    _rows = "turns"


@dataclass(frozen=True, kw_only=True, repr=False)
class Reviews(Result, _generated.GamesResult):
    """The result of `Puzzle.review_games`."""

    @cached_property
    def games(self) -> list[ReviewedGame]:
        """The review of each game."""
        return [read(ReviewedGame, game) for game in self.to_dict()["games"]]

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints with `--format json`."""
        return {"games": json.loads(self._outcome["games"] or "[]")} | super().to_dict()

    def to_pandas(self) -> pd.DataFrame:
        """A row for each turn, with the other fields of its game's record. It needs pandas."""
        return data_frame(
            [
                game["record"]
                | {"line": game["line"], "outcome": game["outcome"], "turn": number}
                | {"invalid": None}
                | turn
                for game in self.to_dict()["games"]
                for number, turn in enumerate(game["turns"], 1)
            ]
        )

    def _charts(self) -> list[str]:
        return [_display.histogram("Guesses in the games won", self.summary.histogram, None)]


@dataclass(frozen=True, kw_only=True, repr=False)
class Verification(Result, _generated.VerifyResult):
    """The result of `verify`."""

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
    """The result of `Puzzle.check_scorer`. The times are for the `pairs` that were scored.

    If the scorer seems only to write its replies in another way, `hint` says which.
    """

    mismatch: Mismatch | None
    hint: str | None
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
            verdict += f"\n{self.hint}" if self.hint else ""
        else:
            verdict = f"The scorers agree on all {self.pairs} pairs."
        yours, ours = (1e9 * time / self.pairs for time in (self.seconds, self.jottle_seconds))
        return (
            f"{verdict}\nYours took {yours:,.1f} ns a pair, and jottle's {ours:.3f} on one thread."
        )
