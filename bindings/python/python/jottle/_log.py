"""Many games, as `review_games` takes them."""

import json
import os
from collections.abc import Iterable, Mapping

import numpy as np

from . import _arguments as check

Log = check.Path | Iterable[Mapping[str, object] | Iterable[str]]


def log_source(records: Log) -> dict[str, object]:
    """The fields of a request that name the log, or hold it as JSON Lines."""
    if isinstance(records, str) and "\n" in records:
        return {"text": check.text("records", records)}
    if isinstance(records, str | os.PathLike):
        return {"log": check.path("records", records)}
    if hasattr(records, "columns") and hasattr(records, "to_dict"):
        return log_source(records.to_dict("records"))
    if isinstance(records, Mapping):
        raise check.wrong_type("records", "several games, not one", records)
    games = check.several("records", records, "a file, a data frame or several games")
    fields = (game if isinstance(game, Mapping) else {"guesses": game} for game in games)
    return {"text": "\n".join(json.dumps(plain(game)) for game in fields)}


def plain(value: object) -> object:
    """A value as JSON can hold it. What is no number, list or dict becomes its text."""
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(name): plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, float):
        return value if np.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)
