"""Checking arguments, and putting them in the forms that the engine reads.

Each function takes the argument's name, for its message.
"""

import enum
import math
import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, Final

from .errors import BadInputError, WrongTypeError

Path = str | os.PathLike[str]
# Several in one string have commas between them, as on the command line.
Names = str | Iterable[str]
# A keyword, a file, or the words themselves.
WordSource = Path | Iterable[str]
NumberSource = Path | Mapping[str, float]


class Usual(enum.Enum):
    """The game's own value, for an argument whose None means "no limit"."""

    USUAL = enum.auto()

    def __repr__(self) -> str:
        return "<the game's own>"


USUAL: Final = Usual.USUAL
TimeLimit = float | str | timedelta | None | Usual

MOST_32: Final = 2**32 - 1
MOST_64: Final = 2**64 - 1


def wrong_type(name: str, wanted: str, value: object) -> WrongTypeError:
    return WrongTypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    try:
        value.encode()
    except UnicodeEncodeError:
        raise BadInputError(f"{name} is not valid Unicode: {reprlib.repr(value)}") from None
    return str(value)


def maybe_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def several(name: str, values: object, wanted: str) -> list[object]:
    # A numpy array of no dimensions only seems iterable.
    is_single = isinstance(values, bytes) or getattr(values, "ndim", 1) == 0
    if is_single or not isinstance(values, Iterable):
        raise wrong_type(name, wanted, values)
    return list(values)


def texts(name: str, values: object) -> list[str]:
    return [text(f"each of {name}", value) for value in several(name, values, "some strings")]


def names(name: str, values: object) -> list[str]:
    if isinstance(values, str):
        return [part.strip() for part in text(name, values).split(",")] if values else []
    return [] if values is None else texts(name, values)


def clues(values: Iterable[object]) -> list[str]:
    """Each may also be a list of clues."""
    lists = (value if isinstance(value, list) else [value] for value in values)
    return [text('a clue, such as "crane=BBYBG",', clue) for some in lists for clue in some]


def whole(name: str, value: object, least: int = 1, most: int = MOST_32) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_type(name, "a whole number", value)
    if not least <= int(value) <= most:
        raise BadInputError(f"{name} must be from {least} to {most}, not {value}")
    return int(value)


def maybe_whole(name: str, value: object, least: int = 1, most: int = MOST_32) -> int | None:
    return None if value is None else whole(name, value, least, most)


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    try:
        if math.isfinite(value):
            return float(value)
    except OverflowError:
        pass
    raise BadInputError(f"{name} must be a finite number, not {reprlib.repr(value)}")


def size(name: str, value: object) -> str:
    """Bytes, or a size such as "2GiB"."""
    return text(name, value) if isinstance(value, str) else str(whole(name, value, 0, MOST_64))


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    return os.path.expanduser(text(name, os.fspath(value)))


def maybe_path(name: str, value: object) -> str | None:
    return None if value is None else path(name, value)


def file_source(name: str, value: str | os.PathLike[str]) -> dict[str, object]:
    """Only a string can be a keyword, so that `Path("all")` is a file."""
    return {"name" if isinstance(value, str) else "path": path(name, value)}


def word_source(name: str, value: object) -> dict[str, object] | None:
    if value is None:
        return None
    if isinstance(value, str | os.PathLike):
        return file_source(name, value)
    return {"items": texts(name, several(name, value, "a path or some words"))}


def number_source(name: str, value: Any) -> dict[str, object] | None:
    if value is None:
        return None
    if isinstance(value, str | os.PathLike):
        return file_source(name, value)
    # A pandas Series is no Mapping, but has its items.
    if not hasattr(value, "items"):
        raise wrong_type(name, "a path, or a dict of words and numbers", value)
    return {
        "items": [
            (text(f"each key of {name}", word), real(f"{name}[{word!r}]", number))
            for word, number in value.items()
        ]
    }


def cap(value: object) -> list[int | None] | None:
    if value is USUAL:
        return None
    is_none = isinstance(value, str) and value == "none"
    return [None if is_none else maybe_whole("max_guesses", value)]


def rows(top: object, every: object) -> int | None:
    return MOST_32 if every else maybe_whole("top", top)


def effort(beam: object, time_limit: object) -> dict[str, object]:
    if time_limit is USUAL:
        limit = None
    elif time_limit is None:
        limit = "none"
    elif isinstance(time_limit, timedelta):
        limit = str(time_limit.total_seconds())
    elif isinstance(time_limit, str):
        limit = text("time_limit", time_limit)
    else:
        limit = str(real("time_limit", time_limit))
    return {"beam": maybe_whole("beam", beam), "time_limit": limit}


def tuning(
    seed: object, nth_letter: object, bands: object, weight: object, effort: dict[str, object]
) -> dict[str, object]:
    return {
        "seed": whole("seed", seed, 0, MOST_64),
        "nth_letter": maybe_whole("nth_letter", nth_letter),
        "bands": maybe_whole("bands", bands),
        "weight": None if weight is None else real("weight", weight),
        "effort": effort,
    }


def shard(value: object) -> str | None:
    """A share as "1/4", or as (1, 4)."""
    if isinstance(value, tuple):
        return "/".join(str(whole("shard", number)) for number in value)
    return maybe_text("shard", value)


def refuse_together(name: str, value: object, **others: object) -> None:
    """Raises if `value` is given along with any of the `others`."""
    for other, other_value in others.items():
        if value and other_value:
            raise BadInputError(f"{name}= cannot be used with {other}=")
