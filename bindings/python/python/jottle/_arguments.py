"""Checking the types of arguments, and putting them in the forms that the engine reads.

Each function takes the argument's name, for its message. The aliases at the end pair a type with
the function for it, and `_generated.py` gives each option one of them.
"""

import functools
import inspect
import math
import numbers
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Annotated, Any, Final, TypeVar, get_args, get_type_hints

from .errors import BadInputError, WrongTypeError

Path = str | os.PathLike[str]
# A keyword, a file, or the words themselves.
Words = Path | Iterable[str]
# A clue such as "crane=BBYBG", several between spaces, or a list of them.
Clues = str | list[str]

MOST_32: Final = 2**32 - 1
MOST_64: Final = 2**64 - 1

# The options that choose among the guesses. The engine would take a choice of none for no choice.
CHOICES: Final = ("guess", "openers")

F = TypeVar("F", bound=Callable[..., Any])


def options(kinds: type, given: Mapping[str, object]) -> dict[str, object]:
    """The `given` keyword arguments, which must be among those of `kinds`, as the engine's JSON."""
    known = described(kinds)
    request = {}
    for name, value in given.items():
        if name not in known:
            raise WrongTypeError(f"there is no argument {name}; there are {', '.join(known)}")
        _, convert, _ = known[name]
        # None is the default, except where it means "no limit".
        if value is not None or convert in (cap, time_limit):
            request[name] = convert(name, value)
        if name in CHOICES and request.get(name) == []:
            raise BadInputError(f"{name} has no words; give some, or leave it out")
    return request


@functools.cache
def described(kinds: type) -> dict[str, tuple[Any, ...]]:
    """Each option's type, function and help."""
    hints = get_type_hints(kinds, include_extras=True)
    return {name: get_args(hint) for name, hint in hints.items()}


class Default:
    def __repr__(self) -> str:
        return "..."


def takes(kinds: type) -> Callable[[F], F]:
    """Spells out a function's `**options` in its signature and its help."""

    def spell_out(function: F) -> F:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        known = described(kinds)
        keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        own += [keyword(name, default=Default()) for name in known]
        function.__dict__["__signature__"] = signature.replace(parameters=own)
        lines = "".join(f"\n    {name}: {help}" for name, (_, _, help) in known.items())
        function.__doc__ = f"{inspect.getdoc(function)}\n\nOptions:{lines}"
        return function

    return spell_out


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


def several(name: str, values: object, wanted: str) -> list[object]:
    # A numpy array of no dimensions only seems iterable.
    is_single = isinstance(values, bytes) or getattr(values, "ndim", 1) == 0
    if is_single or not isinstance(values, Iterable):
        raise wrong_type(name, wanted, values)
    return list(values)


def texts(name: str, values: object) -> list[str]:
    return [text(f"each of {name}", value) for value in several(name, values, "some strings")]


def names(name: str, values: object) -> list[str]:
    """Several in one string have commas between them, as on the command line."""
    if isinstance(values, str):
        return [part.strip() for part in text(name, values).split(",")] if values else []
    return texts(name, values)


def columns(name: str, value: object) -> list[str]:
    return names(name, str(value) if isinstance(value, int) else value)


def colors(name: str, value: object) -> str:
    return text(name, value) if isinstance(value, str) else str(count(name, value))


def clues(values: Iterable[object]) -> str:
    """All the clues, as one text."""
    lists = (value if isinstance(value, list) else [value] for value in values)
    name = 'a clue, such as "crane=BBYBG",'
    return "\n".join(text(name, clue) for some in lists for clue in some)


def whole(name: str, value: object, least: int = 0, most: int = MOST_64) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_type(name, "a whole number", value)
    if not least <= int(value) <= most:
        raise BadInputError(f"{name} must be from {least} to {most}, not {value}")
    return int(value)


def count(name: str, value: object) -> int:
    return whole(name, value, 1, MOST_32)


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    try:
        if math.isfinite(value):
            return float(value)
    except OverflowError:
        pass
    raise BadInputError(f"{name} must be a finite number, not {reprlib.repr(value)}")


def switch(_name: str, value: object) -> bool:
    return bool(value)


def size(name: str, value: object) -> str:
    return text(name, value) if isinstance(value, str) else str(whole(name, value))


def cap(name: str, value: object) -> str:
    if value is None:
        return "none"
    return text(name, value) if isinstance(value, str) else str(count(name, value))


def time_limit(name: str, value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    return text(name, value) if isinstance(value, str) else str(real(name, value))


def shard(name: str, value: object) -> str:
    """A share as "1/4", or as (1, 4)."""
    if isinstance(value, tuple):
        return "/".join(str(count(name, number)) for number in value)
    return text(name, value)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    return os.path.expanduser(text(name, os.fspath(value)))


def tree_output(name: str, value: object) -> object:
    if isinstance(value, bool):
        return "result" if value else None
    return {"file": path(name, value)}


def file_source(name: str, value: Path) -> dict[str, object]:
    """Only a string can be a keyword, so that `Path("all")` is a file."""
    return {"name" if isinstance(value, str) else "path": path(name, value)}


def word_source(name: str, value: object) -> dict[str, object]:
    if isinstance(value, str | os.PathLike):
        return file_source(name, value)
    return {"items": texts(name, several(name, value, "a path or some words"))}


def number_source(name: str, value: Any) -> dict[str, object]:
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


def exclusions(name: str, value: object) -> list[dict[str, object]]:
    return [word_source(name, value)]


def secret_sets(name: str, value: object) -> list[dict[str, object]]:
    """A string names sets or files, a list is of words, and a dict has several of either."""
    sets: Mapping[object, object]
    if isinstance(value, str):
        sets = {each: each for each in names(name, value)}
    elif isinstance(value, os.PathLike):
        sets = {path(name, value): value}
    else:
        sets = value if isinstance(value, Mapping) else {"given": value}
    if not sets:
        raise BadInputError(f"{name} must name a set, or have some words")
    return [
        {"name": text("a set's name", each), "words": word_source(name, words)}
        for each, words in sets.items()
    ]


Text = Annotated[str | None, text]
Names = Annotated[str | Iterable[str] | None, names]
Columns = Annotated[str | Iterable[str] | int | None, columns]
Colors = Annotated[int | str | None, colors]
Whole = Annotated[int | None, whole]
Count = Annotated[int | None, count]
Real = Annotated[float | None, real]
Switch = Annotated[bool, switch]
Size = Annotated[int | str | None, size]
Cap = Annotated[int | str | None, cap]
TimeLimit = Annotated[float | str | timedelta | None, time_limit]
Shard = Annotated[str | tuple[int, int] | None, shard]
File = Annotated[Path | None, path]
TreeOutput = Annotated[bool | Path | None, tree_output]
WordSource = Annotated[Words | None, word_source]
NumberSource = Annotated[Path | Mapping[str, float] | None, number_source]
Exclusions = Annotated[Words | None, exclusions]
SecretSets = Annotated[Words | Mapping[str, Words] | None, secret_sets]
