"""The native puzzle, and the arrays that are made of it once."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._progress import OnTick, progress_bar
from ._rule import Table

if TYPE_CHECKING:
    from ._native import Outcome, _Callback

R = TypeVar("R")
WordArray = NDArray[np.object_]
Replies = NDArray[np.unsignedinteger[Any]]

# What each option takes in place of a file.
KEYWORDS = {"answers": "all", "guesses": "answers", "weights": "common"}


class Engine:
    """It is pickled as its options, with its lists as they were when it was made."""

    def __init__(
        self, options: dict[str, Any], progress: bool | None, table: Table | None = None
    ) -> None:
        self.native = _native.Puzzle(json.dumps(options), table)
        self._table = table
        self._options = {name: with_contents(name, value) for name, value in options.items()}
        self._options["usual_lists"] = self.native.usual_lists()
        self._progress = progress
        self._renumbered: Replies | None = None

    def __reduce__(self) -> tuple[type[Engine], tuple[dict[str, Any], bool | None, Table | None]]:
        return Engine, (self._options, self._progress, self._table)

    def run(
        self,
        command: str,
        request: Mapping[str, object],
        wrap: Callable[[Outcome, Engine], R],
        functions: Mapping[str, _Callback] | None = None,
    ) -> R:
        """Runs a command. An exception that comes after its result has that as `result`.

        A `KeyboardInterrupt` always has the attribute: the best so far, or None.
        """
        try:
            with self.bar(command) as on_tick:
                outcome = self.native.run(command, json.dumps(request), functions or {}, on_tick)
        except BaseException as error:
            if early := vars(error).pop("_outcome", None):
                vars(error)["result"] = wrap(early, self)
            elif isinstance(error, KeyboardInterrupt):
                vars(error).setdefault("result", None)
            raise
        assert outcome is not None, "only a conversation can end without a result"
        return wrap(outcome, self)

    def talk(self, command: str, request: Mapping[str, object]) -> Outcome | None:
        """Runs a command that converses, through `print` and `input`."""
        return self.native.run(command, json.dumps(request), {}, None)

    def bar(self, label: str) -> AbstractContextManager[OnTick | None]:
        return progress_bar(label, self._progress)

    @cached_property
    def answers(self) -> WordArray:
        return read_only(np.array(self.native.answers(), dtype=object))

    @cached_property
    def guesses(self) -> WordArray:
        return read_only(np.array(self.native.guesses(), dtype=object))

    @cached_property
    def weights(self) -> NDArray[np.int64]:
        return read_only(np.array(self.native.weights(), dtype=np.int64))

    @cached_property
    def counts(self) -> NDArray[np.float64]:
        return read_only(np.array(self.native.counts(), dtype=np.float64))

    def matrix(self) -> Replies:
        if self._renumbered is not None:
            return self._renumbered
        with self.bar("matrix") as on_tick:
            address, cell_bytes, answer_bytes, numbers = self.native.matrix(on_tick)
        interface = {
            "version": 3,
            "shape": (len(self.guesses), len(self.answers)),
            "strides": (cell_bytes, answer_bytes),
            "typestr": np.dtype(f"u{cell_bytes}").str,
            "data": (address, True),  # Read-only
        }
        cells: Replies = np.asarray(Cells(self.native, interface))
        if numbers is None:
            return cells
        # The engine has numbered a custom game's replies in its own way.
        own = np.array(numbers, dtype=np.min_scalar_type(max(numbers)))
        self._renumbered = read_only(own[cells.T]).T
        return self._renumbered


class Cells:
    """The base of a view of the matrix. The view keeps it alive, and it keeps the cells' owner."""

    def __init__(self, owner: _native.Puzzle, interface: dict[str, object]) -> None:
        self._owner = owner
        self.__array_interface__ = interface


def is_matrix(array: object) -> bool:
    """Whether `array` came from `Puzzle.matrix`, and so has a puzzle's order of words."""
    return isinstance(getattr(array, "base", None), Cells)


def with_contents(option: str, value: Any) -> Any:
    """An option's value, with what its file holds if it names one."""
    if isinstance(value, list):
        return [with_contents(option, each) for each in value]
    if not isinstance(value, dict) or value == {"name": KEYWORDS.get(option)}:
        return value
    path = value.get("name") or value.get("path")
    if not path or not os.path.isfile(path):
        return value
    return {"contents": {"name": path, "bytes": Path(path).read_bytes().decode("latin-1")}}


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
