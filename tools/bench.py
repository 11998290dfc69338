"""Running programs, timing them, and reading their answers."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parent.parent / "data"
LIST_FILES = {
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt-extended": ("nyt-extended-answers.txt", "nyt-guesses.txt"),
}

# A command is repeated for a median only until it has taken this long in all.
REPEAT_SECONDS = 20.0
# The exit status with which jottle says that no strategy meets the cap.
IMPOSSIBLE = 1


class Failure(Exception):
    """A program failed, printed something unexpected, or disagreed with jottle."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int | None = None
    output: str = ""
    # The program was ended, so `seconds` is only a lower bound.
    is_cut: bool = False
    core_seconds: float = 0.0

    def times(self, factor: float) -> "Timing":
        return replace(self, seconds=self.seconds * factor)


@dataclass(frozen=True)
class Row:
    job: str
    ours: Timing
    against: str
    theirs: Timing | None
    remark: str = ""

    @property
    def is_against_peer(self) -> bool:
        """A peer is named as owner/repository."""
        return "/" in self.against


def run_once(command: tuple[str, ...], folder: Path, patience: float | None = None) -> Timing:
    """Time a whole process. Its peak memory is never reported below this script's own."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err, cwd=folder)
        alarm = threading.Timer(patience or 0, process.kill)
        if patience:
            alarm.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        alarm.cancel()
        if patience and seconds >= patience:
            return Timing(seconds, is_cut=True)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        output = out.read().decode(errors="replace")
        is_answer = process.returncode == IMPOSSIBLE and '"proven": true' in output
        if process.returncode != 0 and not is_answer:
            why = err.read().decode(errors="replace").strip()
            raise Failure(f"{' '.join(command)} ended with status {process.returncode}: {why}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Timing(
            seconds, usage.ru_maxrss * unit, output, False, usage.ru_utime + usage.ru_stime
        )


def find_all(pattern: str, output: str, program: str) -> list[Any]:
    found = re.findall(pattern, output, re.MULTILINE)
    if not found:
        raise Failure(f"{program} printed nothing like {pattern!r}; is it the right program?")
    return found


def selby_total(output: str) -> int:
    """The best total that he found, or the bound that he was given if none is below it."""
    return int(find_all(r"^Best first guess score = (\d+)", output, "alex1770/wordle")[-1])


def best(timing: Timing) -> tuple[str, int]:
    """The first word and total of a proven `jottle solve`."""
    result = json.loads(timing.output)
    if not result["proven"]:
        raise Failure("jottle did not prove its result")
    return result["guesses"][0]["word"], result["guesses"][0]["total"]


def agree(ours: object, theirs: object, peer: str) -> None:
    if ours != theirs:
        raise Failure(f"jottle says {ours}, but {peer} says {theirs}")


@dataclass
class Bench:
    """Runs the programs, each command once however many jobs need it."""

    options: argparse.Namespace
    folder: Path
    timings: dict[tuple[str, ...], Timing] = field(default_factory=dict)

    def time(self, *command: str, repeat: bool = True, patience: float | None = None) -> Timing:
        if command not in self.timings:
            print("running", *command, file=sys.stderr)
            runs = [run_once(command, self.folder, patience)]
            wanted = self.options.runs if repeat and not runs[0].is_cut else 1
            while len(runs) < wanted and sum(run.seconds for run in runs) < REPEAT_SECONDS:
                runs.append(run_once(command, self.folder))
            seconds = statistics.median(run.seconds for run in runs)
            peak = max(run.peak_bytes or 0 for run in runs)
            self.timings[command] = replace(runs[0], seconds=seconds, peak_bytes=peak)
        return self.timings[command]

    def solve(self, arguments: str, threads: int | None = None, repeat: bool = True) -> Timing:
        return self.time(self.options.jottle, *self.to_solve(arguments, threads), repeat=repeat)

    def to_solve(self, arguments: str, threads: int | None = None) -> list[str]:
        threads = threads or self.options.threads
        return f"solve {arguments} --no-cache --format json --threads {threads}".split()

    def kernels(self) -> dict[str, dict[str, Any]]:
        arguments = "bench --threads 1 --no-cache --format json".split()
        output = self.time(self.options.jottle, *arguments, repeat=False).output
        return {entry["name"]: entry for entry in json.loads(output)["benchmarks"]}

    def write_lists(self, lists: str) -> tuple[str, str, str]:
        """The names of three files: the answers; those and then the other guesses; and the same
        with a blank line between."""
        answers, guesses = ((DATA / name).read_text().split() for name in LIST_FILES[lists])
        others = sorted(set(guesses) - set(answers))
        names = f"{lists}-answers", f"{lists}-guesses", f"{lists}-both"
        contents = answers, answers + others, [*answers, "", *others]
        for name, words in zip(names, contents, strict=True):
            (self.folder / name).write_text("".join(f"{word}\n" for word in words))
        return names
