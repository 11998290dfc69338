"""The calls that need no puzzle."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from . import _arguments as check
from . import _native
from ._generated import MergeOptions, VerifyOptions
from ._tree import Tree, tree_source
from .results import Solution, Verification

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
        check.names("fold", fold or ()),
        check.names("tiles", tiles or ()),
    )


@check.takes(VerifyOptions)
def verify(tree: Tree | check.Path, **options: Unpack[VerifyOptions]) -> Verification:
    """Replays a tree on the puzzle that it records. `Puzzle.verify` takes any other."""
    request = check.options(VerifyOptions, options) | tree_source(tree)
    if isinstance(tree, Tree):
        return tree._engine.run("verify", request, Verification._of)
    return Verification._of(_native.verify(json.dumps(request)))


@check.takes(MergeOptions)
def merge(*journals: check.Path, **options: Unpack[MergeOptions]) -> Solution:
    """Joins the journals of the shards of one search."""
    request = check.options(MergeOptions, options)
    request["journals"] = [check.path("a journal", journal) for journal in journals]
    return Solution._of(_native.merge(json.dumps(request)))
