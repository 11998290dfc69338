"""Holding another scorer to jottle's."""

import functools
import time
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from ._engine import Engine
from .errors import BadInputError
from .results import Comparison, Mismatch

# Takes a guess and an answer; or, if it is vectorized, a guess and a list of all the answers.
Scorer = Callable[[str, Any], Any]

# Stands for a reply that cannot be read, and so equals none.
UNREADABLE = -1


def check_scorer(engine: Engine, scorer: Scorer, vectorized: bool) -> Comparison:
    if not callable(scorer):
        raise check.wrong_type("scorer", "a function", scorer)
    answers, matrix = engine.native.answers(), engine.matrix()
    jottle_seconds = engine.native.time_matrix()
    number_of_text = functools.cache(functools.partial(read_reply, engine))
    pairs, seconds, mismatch = 0, 0.0, None

    with engine.bar("check_scorer") as on_tick:
        for guess, expected in zip(engine.guesses, matrix, strict=True):
            start = time.perf_counter()
            found = scorer(guess, answers) if vectorized else [scorer(guess, a) for a in answers]
            seconds += time.perf_counter() - start
            pairs += len(answers)

            found = one_for_each(found, len(answers))
            if len(wrong := np.flatnonzero(numbers(found, number_of_text) != expected)):
                answer, theirs = answers[wrong[0]], found[wrong[0]]
                mismatch = Mismatch(
                    guess=guess,
                    answer=answer,
                    expected=engine.native.reply(guess, answer),
                    expected_number=int(expected[wrong[0]]),
                    found=theirs.tolist() if isinstance(theirs, np.generic) else theirs,
                )
                break
            if on_tick and pairs // len(answers) % 16 == 0:
                on_tick(pairs / matrix.size)
    jottle_seconds *= pairs / matrix.size
    return Comparison(
        mismatch=mismatch, pairs=pairs, seconds=seconds, jottle_seconds=jottle_seconds
    )


def one_for_each(found: object, answers: int) -> list[Any] | NDArray[Any]:
    if not isinstance(found, np.ndarray) or found.ndim == 0:
        found = check.several("what the scorer returns", found, "a reply for each answer")
    if len(found) != answers:
        raise BadInputError(f"the scorer returned {len(found)} replies for {answers} answers")
    return found


def numbers(found: list[Any] | NDArray[Any], number_of_text: Callable[[str], int]) -> NDArray[Any]:
    """A reply may be its number, its text, or its tiles one by one."""
    if isinstance(found, np.ndarray) and found.ndim == 1 and found.dtype.kind in "iuf":
        return found

    def number(reply: object) -> object:
        if isinstance(reply, str):
            return number_of_text(reply)
        if isinstance(reply, Iterable):
            return number_of_text("".join(map(str, reply)))
        return reply

    return np.array([number(reply) for reply in found], dtype=object)


def read_reply(engine: Engine, text: str) -> int:
    try:
        return engine.native.reply_number(check.text("a reply", text))
    except BadInputError:
        return UNREADABLE
