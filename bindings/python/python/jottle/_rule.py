"""A rule of one's own, from a function or an array."""

import io
import numbers
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as check
from .errors import BadInputError

# A function from a guess and an answer to the reply's number, or the replies as [guess, answer].
Rule = Callable[[str, str], int] | ArrayLike


class Table:
    """Gives a rule's replies in numpy's file format, once the puzzle's words are known.

    It is pickled as those replies, so that a function need not be picklable.
    """

    def __init__(self, rule: Rule, options: dict[str, Any], is_in_order: bool) -> None:
        """`is_in_order` says that an array is known to have the puzzle's order of words."""
        self._rule: Rule | None = rule
        self._options = {} if is_in_order else options
        self._contents = b""

    def __call__(self, guesses: list[str], answers: list[str]) -> bytes:
        if callable(self._rule):
            self._contents = saved([replies_to(self._rule, guess, answers) for guess in guesses])
        elif self._rule is not None:
            check_order("answers", self._options, answers)
            check_order("guesses", self._options, guesses)
            self._contents = saved(self._rule)
        self._rule = None
        return self._contents


def replies_to(rule: Callable[[str, str], int], guess: str, answers: list[str]) -> ArrayLike:
    replies = [rule(guess, answer) for answer in answers]
    if set(map(type, replies)) != {int}:
        for answer, reply in zip(answers, replies, strict=True):
            if not isinstance(reply, numbers.Integral | np.bool_):
                raise check.wrong_type(f"rule({guess!r}, {answer!r})", "a whole number", reply)
    # The engine names any number that is out of range, so each has only to fit.
    is_small = min(replies) >= 0 and max(replies) < 256
    return np.array(replies, dtype=np.uint8) if is_small else np.array(replies)


def check_order(name: str, options: dict[str, Any], ordered: list[str]) -> None:
    """Refuses a list in another order than the puzzle's, since the array might follow either."""
    given = [word.lower() for word in (options.get(name) or {}).get("items", [])]
    listed = set(given)
    if given and given != [word for word in ordered if word in listed]:
        raise BadInputError(
            f"the {name} are not in alphabetical order, so it is unclear which order the rule's "
            "array has; sort the words and make the array from those, or give a function"
        )


def saved(replies: object) -> bytes:
    file = io.BytesIO()
    try:
        np.save(file, np.asarray(replies), allow_pickle=False)
    except ValueError:
        raise check.wrong_type(
            "rule", "a function, or an array of whole numbers", replies
        ) from None
    return file.getvalue()
