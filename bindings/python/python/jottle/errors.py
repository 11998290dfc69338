"""All that jottle raises and warns of."""

from typing import Any


class JottleError(Exception):
    """The base of jottle's exceptions."""

    result: Any = None
    """What the call had found, if it failed only in making a file."""


class BadInputError(JottleError, ValueError):
    """An argument, or the contents of a file, cannot be used."""


class WrongTypeError(BadInputError, TypeError):
    """An argument is of the wrong type."""


class UnknownWordError(BadInputError):
    """A word is not in the puzzle's lists."""


class IllegalGuessError(BadInputError):
    """A guess breaks the rule of hard or strict mode."""


class NothingFitsError(JottleError, ValueError):
    """No answer fits the clues."""


class WrongTreeError(JottleError, ValueError):
    """A tree is not a strategy for the puzzle."""


class TooLargeError(JottleError):
    """The work passes a stated limit, such as the memory ceiling."""


class FileError(JottleError, OSError):
    """A file cannot be read or written."""


class JottleWarning(UserWarning):
    """A result may not be what was meant."""
