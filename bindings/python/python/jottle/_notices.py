"""Where the engine's notes and warnings go."""

import inspect
import logging
import warnings

from .errors import JottleWarning


def note(text: str) -> None:
    # Python shows no lower level unless it is told to, and a note may tell of words left out.
    logging.getLogger("jottle").warning("note: %s", text)


def warn(text: str) -> None:
    """Warns at the line that called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, JottleWarning, stacklevel=level)
