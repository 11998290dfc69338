"""What all results share."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from . import _display

if TYPE_CHECKING:
    import pandas as pd

    from ._native import Outcome

R = TypeVar("R", bound="Record")
S = TypeVar("S", bound="Result")


@dataclass(frozen=True, kw_only=True, repr=False)
class Record:
    """An object of the command line's JSON. A field that the JSON leaves out has its default."""

    # The class of each field that holds a record, or a list of them.
    _parts: ClassVar[dict[str, type[Record]]] = {}

    @classmethod
    def _read(cls: type[R], data: dict[str, Any], **others: object) -> R:
        data = cls._complete(data)
        values = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        for name, value in values.items():
            if part := cls._parts.get(name):
                is_list = isinstance(value, list)
                values[name] = [part._read(one) for one in value] if is_list else part._read(value)
            elif name.endswith("histogram"):
                values[name] = {int(guesses): games for guesses, games in value.items()}
        return cls(**{**values, **others})

    @classmethod
    def _complete(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Adds the fields that follow from the others."""
        return data


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Record):
    """A command's result. It shows as the command's table."""

    # The field of the JSON that has the rows.
    _rows: ClassVar[str]
    _outcome: Outcome

    @classmethod
    def _of(cls: type[S], outcome: Outcome, **others: object) -> S:
        return cls._read(json.loads(outcome["json"]), _outcome=outcome, **others)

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
