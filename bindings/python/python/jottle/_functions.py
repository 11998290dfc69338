"""The calls that need no puzzle."""

from . import _arguments as check
from . import _native
from ._tree import Tree, tree_source
from .results import Solution, Verification


def score(
    guess: str,
    answer: str,
    *,
    game: str = "wordle",
    fold: check.Names = (),
    tiles: check.Names = (),
) -> str:
    """The reply that `guess` gets, as it is written in a clue: `GBBBG`, or `3` in Jotto."""
    return _native.score(
        check.text("guess", guess),
        check.text("answer", answer),
        check.text("game", game),
        check.names("fold", fold),
        check.names("tiles", tiles),
    )


def verify(
    tree: Tree | check.Path, *, partial: bool = False, allow_losses: bool = False
) -> Verification:
    """Replays a tree on the puzzle that it records. `Puzzle.verify` takes any other."""
    if isinstance(tree, Tree):
        verified = tree._engine.native.verify(
            tree_source(tree), [], bool(partial), bool(allow_losses)
        )
    else:
        verified = _native.verify(tree_source(tree), bool(partial), bool(allow_losses))
    return Verification._of(verified)


def merge(*journals: check.Path, top: int = 1, all: bool = False) -> Solution:
    """Joins the journals of the shards of one search."""
    paths = [check.path("a journal", journal) for journal in journals]
    return Solution._of(_native.merge(paths, check.rows(top, all) or 1))
