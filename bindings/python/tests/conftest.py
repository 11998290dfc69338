import json
import os
import subprocess
from pathlib import Path

import jottle
import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JOTTLE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("JOTTLE_LISTS", raising=False)
        yield


@pytest.fixture(scope="session")
def original(own_cache):
    return jottle.Puzzle(lists="original")


@pytest.fixture(scope="session")
def few(original):
    """Options for 58 answers and some 300 guesses."""
    return {"answers": original.answers[::40], "guesses": original.guesses[::50]}


@pytest.fixture(scope="session")
def command_line():
    """Runs the program that $JOTTLE names, and gives its JSON."""
    program = os.environ.get("JOTTLE", ROOT / "target/debug/jottle")

    def run(arguments):
        command = [program, *arguments.split(), "--format", "json"]
        return json.loads(subprocess.run(command, capture_output=True, text=True).stdout)

    return run
