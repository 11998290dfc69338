"""The forms that `sweep` takes its strategies and its secrets in."""

import os
from collections.abc import Iterable, Mapping

from . import _arguments as check
from ._engine import Engine
from ._position import Callback, Strategy
from .errors import BadInputError

Strategies = str | Strategy | Iterable[str | Strategy] | Mapping[str, Strategy]
Secrets = check.WordSource | Mapping[str, check.WordSource]


def entrants(engine: Engine, given: object) -> tuple[list[tuple[str, int | None]], list[Callback]]:
    """Each strategy's name with its index among the functions, and those functions."""
    listed: list[tuple[str, int | None]] = []
    functions: list[Callback] = []
    for name, strategy in named_strategies(given):
        if any(name == earlier for earlier, _ in listed):
            raise BadInputError(f"two strategies are called {name}; a dict gives each its name")
        if callable(strategy):
            listed.append((name, len(functions)))
            functions.append(Callback(engine, name, strategy))
        else:
            listed.append((name, None))
    if not listed:
        raise BadInputError("give at least one strategy")
    return listed, functions


def named_strategies(given: object) -> list[tuple[str, object]]:
    if isinstance(given, Mapping):
        for name, strategy in given.items():
            if not callable(strategy):
                raise check.wrong_type(f"strategy[{name!r}]", "a function", strategy)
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


def secret_sets(given: object) -> list[tuple[str, dict[str, object] | None]]:
    """A string names sets or files, a list is of words, and a dict has several of either."""
    sets: Mapping[object, object]
    if isinstance(given, str):
        sets = {name: name for name in check.names("secrets", given)}
    elif isinstance(given, os.PathLike):
        sets = {check.path("secrets", given): given}
    elif isinstance(given, Mapping):
        sets = given
    else:
        sets = {"given": given}
    if not sets or any(words is None for words in sets.values()):
        raise BadInputError("secrets must name a set, or have some words")
    return [
        (check.text("a set's name", name), check.word_source("secrets", words))
        for name, words in sets.items()
    ]
