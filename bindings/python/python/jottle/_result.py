"""What all results share."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, get_args, get_origin

from . import _display

if TYPE_CHECKING:
    import pandas as pd

    from ._engine import Engine
    from ._native import Outcome

R = TypeVar("R", bound="Result")


def read(kind: Any, value: Any, **others: object) -> Any:
    """A value of the JSON, as the `kind` that `_generated.py` gives it."""
    return reader(kind)(value, **others)


@cache
def reader(kind: Any) -> Callable[..., Any]:
    """What reads one `kind`. To look into a type takes longer than a small search does."""
    inner = [reader(each) for each in get_args(kind)]
    if get_origin(kind) is UnionType:
        of_list = inner[-1] if get_origin(get_args(kind)[-1]) is list else inner[0]
        return lambda value: (
            None if value is None else (of_list if isinstance(value, list) else inner[0])(value)
        )
    if get_origin(kind) is list:
        return lambda value: [inner[0](item) for item in value]
    if get_origin(kind) is dict:
        return lambda value: {inner[0](key): item for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        kinds: dict[str, Any] = {field.name: field.type for field in fields(kind)}
        known = {name: reader(each) for name, each in kinds.items()}
        return lambda value, **others: kind(
            **{name: known[name](each) for name, each in value.items() if name in known}, **others
        )
    # In JSON, a number that some readers would round is a string.
    return int if kind is int else lambda value: value


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """A command's result. It shows as the command's table."""

    # The field of the JSON that has the rows.
    _rows: ClassVar[str]
    _outcome: Outcome
    # Only a result that has a tree needs it, and so takes it along when it is pickled.
    _engine: Engine | None

    @classmethod
    def _of(cls: type[R], outcome: Outcome, engine: Engine | None = None) -> R:
        engine = engine if outcome["tree"] else None
        result: R = read(cls, json.loads(outcome["json"]), _outcome=outcome, _engine=engine)
        return result

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints with `--format json`."""
        data: dict[str, Any] = json.loads(self._outcome["json"])
        return data

    def to_pandas(self) -> pd.DataFrame:
        """Its rows, with the columns of their JSON. It needs pandas."""
        return data_frame(self.to_dict()[self._rows])

    def __repr__(self) -> str:
        return _display.as_text(self._outcome)

    def _repr_html_(self) -> str:
        return _display.as_html(self._outcome, self._charts())

    def _charts(self) -> list[str]:
        return []


def data_frame(rows: list[dict[str, Any]]) -> pd.DataFrame:
    import pandas

    return pandas.DataFrame(rows)
