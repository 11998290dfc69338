"""A whole strategy."""

import html
import json
from typing import Any

from . import _arguments as check
from ._engine import Engine
from .errors import BadInputError

FORMATS = ("json", "csv", "tree", "dot", "html")


class Tree:
    """The guess to play after every run of replies, from `solve` or `sweep` with `tree=True`."""

    def __init__(self, engine: Engine, text: str) -> None:
        self._engine = engine
        self._json = text

    def to_dict(self) -> dict[str, Any]:
        """The contents of its `.json` file."""
        contents: dict[str, Any] = json.loads(self._json)
        return contents

    def render(self, format: str) -> str:
        """The text of its file, as json, csv, tree, dot or html."""
        if check.text("format", format) not in FORMATS:
            raise BadInputError(f"format must be one of {', '.join(FORMATS)}")
        return self._engine.native.render_tree(self._json, f"tree.{format}", False)

    def save(self, path: check.Path) -> None:
        """Writes it, whole or not at all, in the format that the extension names."""
        self._engine.native.render_tree(self._json, check.path("path", path), True)

    def __repr__(self) -> str:
        return f"<jottle.Tree for {self._engine.native.describe()}>"

    def _repr_html_(self) -> str:
        # Without a base of its own, the page's links would lead to the notebook.
        page = self.render("html").replace("<title>", '<base href="about:srcdoc"><title>', 1)
        return (
            '<iframe title="A strategy" sandbox="allow-scripts" '
            'style="width: 100%; height: 32em; border: 0" '
            f'srcdoc="{html.escape(page)}"></iframe>'
        )


def tree_source(tree: "Tree | check.Path") -> dict[str, object]:
    """The fields of a request that say where its tree is."""
    if isinstance(tree, Tree):
        return {"tree": "Tree", "text": tree._json}
    return {"tree": check.path("tree", tree)}
