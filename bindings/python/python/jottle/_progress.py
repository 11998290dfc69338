"""The bar that a long call shows."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

# A call that ends sooner shows nothing.
DELAY_SECONDS = 1.0

# Takes the share of the work that is done, or None if that is not known.
OnTick = Callable[[float | None], None]


def is_watched() -> bool:
    """Whether stderr goes to a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def progress_bar(label: str, is_wanted: bool | None) -> Iterator[OnTick | None]:
    if not (is_watched() if is_wanted is None else is_wanted):
        yield None
        return
    start = time.monotonic()
    bar = None

    def on_tick(share: float | None) -> None:
        nonlocal bar
        seconds = time.monotonic() - start
        if seconds < DELAY_SECONDS:
            return
        if bar is None:
            bar = tqdm(total=1, leave=False, bar_format="{desc}")
        bar.set_description_str(f"{label}, {seconds:.0f} s", refresh=False)
        if share is not None:
            bar.bar_format = "{desc} {percentage:3.0f}%|{bar}|"
            bar.n = min(share, 1)
        bar.refresh()

    try:
        yield on_tick
    finally:
        if bar is not None:
            bar.close()
