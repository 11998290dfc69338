"""Running programs, timing them, and reading their answers."""

import argparse
import itertools
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field, replace
from functools import partial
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
# These options name what jottle writes. An earlier build gets its own files, so that it cannot
# resume from this build's journal or use its cache.
WRITING_OPTIONS = ("--cache-dir", "--certificate", "--journal")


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
    # The same job on the build that `--earlier` names.
    earlier: "Timing | None" = None

    def times(self, factor: float) -> "Timing":
        return replace(
            self,
            seconds=self.seconds * factor,
            core_seconds=self.core_seconds * factor,
            earlier=self.earlier and self.earlier.times(factor),
        )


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
        # A peer may start processes of its own, which must end with it.
        process = subprocess.Popen(
            command, stdout=out, stderr=err, cwd=folder, start_new_session=True
        )
        end = partial(os.killpg, process.pid, signal.SIGKILL)
        alarm = threading.Timer(patience or 0, end)
        if patience:
            alarm.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        except KeyboardInterrupt:
            alarm.cancel()
            end()
            raise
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


def checker_beside(jottle: str) -> str:
    return str(Path(jottle).with_name("jottle-check"))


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


def first_row(timing: Timing) -> tuple[str | None, int | None]:
    """The first word and total of a `jottle solve`, which has neither if no word can win."""
    rows = json.loads(timing.output)["guesses"]
    return (rows[0]["word"], rows[0]["total"]) if rows else (None, None)


def shard(sample: int) -> str:
    """The option with which `jottle solve` searches one opener in `sample`."""
    return f" --shard {min(7, sample)}/{sample}" if sample > 1 else ""


def median(runs: list[Timing]) -> Timing:
    return replace(
        runs[0],
        seconds=statistics.median(run.seconds for run in runs),
        core_seconds=statistics.median(run.core_seconds for run in runs),
        peak_bytes=max(run.peak_bytes or 0 for run in runs),
    )


def kernel_reports(run: Timing) -> dict[str, dict[str, Any]]:
    """What one `jottle bench` says of each of its jobs, by name."""
    return {entry["name"]: entry for entry in json.loads(run.output)["benchmarks"]}


def agree(ours: object, theirs: object, peer: str) -> None:
    if ours != theirs:
        raise Failure(f"jottle says {ours}, but {peer} says {theirs}")


@dataclass
class Bench:
    """Runs the programs, each command once however many jobs need it."""

    options: argparse.Namespace
    folder: Path
    done: dict[tuple[str, ...], list[list[Timing]]] = field(default_factory=dict)

    def on_each_build(self, command: tuple[str, ...]) -> list[tuple[str, ...]]:
        """The command, and then the same for the earlier build if it is one of jottle's."""
        jottle, earlier = self.options.jottle, self.options.earlier
        if not earlier or command[0] not in (jottle, checker_beside(jottle)):
            return [command]
        program = earlier if command[0] == jottle else checker_beside(earlier)
        arguments = (
            f"earlier-{argument}" if option in WRITING_OPTIONS else argument
            for option, argument in itertools.pairwise(command)
        )
        return [command, (program, *arguments)]

    def runs(
        self, command: tuple[str, ...], count: int, patience: float | None = None
    ) -> list[list[Timing]]:
        """Up to `count` runs on each build. The builds take turns, and take turns at going first,
        so that a machine whose speed drifts favours neither."""
        if command not in self.done:
            print("running", *command, file=sys.stderr)
            commands = self.on_each_build(command)
            runs: list[list[Timing]] = [[] for _ in commands]
            turns = list(zip(commands, runs, strict=True))
            for number in range(count):
                for its_command, its_runs in turns[:: -1 if number % 2 else 1]:
                    its_runs.append(run_once(its_command, self.folder, patience))
                if runs[0][0].is_cut or sum(run.seconds for run in runs[0]) >= REPEAT_SECONDS:
                    break
                # A peer that has finished once is not cut short on a slower run.
                patience = None
            self.done[command] = runs
        return self.done[command]

    def time(self, *command: str, repeat: bool = True, patience: float | None = None) -> Timing:
        count = self.options.runs if repeat else 1
        ours, *earlier = map(median, self.runs(command, count, patience))
        return replace(ours, earlier=earlier[0]) if earlier else ours

    def solve(self, arguments: str, threads: int | None = None, repeat: bool = True) -> Timing:
        threads = threads or self.options.threads
        command = f"solve {arguments} --no-cache --format json --threads {threads}".split()
        timing = self.time(self.options.jottle, *command, repeat=repeat)
        if timing.earlier:
            agree(first_row(timing)[1], first_row(timing.earlier)[1], "the earlier jottle")
        return timing

    def estimate(self, peer: str, sample: Timing, stride: int) -> tuple[str, Timing]:
        """A peer's time for all openers on all threads, from one thread's for 1 opener in `stride`.
        The name that comes with it says how it was scaled."""
        factor = stride / self.options.threads
        return f"{peer} (1 opener in {stride:,}, times {factor:,g})", sample.times(factor)

    def kernel_runs(self) -> list[list[Timing]]:
        """`jottle bench` repeats its own jobs, so only a comparison of builds repeats it."""
        arguments = "bench --lists original --threads 1 --no-cache --format json"
        command = self.options.jottle, *arguments.split()
        return self.runs(command, self.options.runs if self.options.earlier else 1)

    def kernels(self) -> dict[str, dict[str, Any]]:
        return kernel_reports(self.kernel_runs()[0][0])

    def kernel(self, name: str) -> Timing:
        """The best time of one job of `jottle bench`."""
        ours, *earlier = (
            Timing(min(kernel_reports(run)[name]["seconds"] for run in runs))
            for runs in self.kernel_runs()
        )
        return replace(ours, earlier=earlier[0]) if earlier else ours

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
