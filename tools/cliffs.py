"""The hard jobs: tight caps, the whole dictionary, hard mode, long words and few replies.

A job that would take hours is estimated from every Nth opener. A peer that is not through with
its share in `--patience` seconds is ended, and its time is a lower bound.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from bench import Bench, Row, Timing, agree, first_row, selby_total, shard

# What Selby's solver gives as the total of a puzzle that cannot be won.
SELBY_IMPOSSIBLE = 1_000_000_000


@dataclass(frozen=True)
class Cliff:
    name: str
    job: str
    # `answers` is "original", "all", "ills" or "nerdle". Without it, the arguments name the lists.
    answers: str | None
    arguments: str
    # The same job for Selby's solver, if it can do it.
    selby: str | None = None
    # One opener in so many is searched: by jottle, and by Selby's.
    sample: int = 1
    selby_sample: int = 1


CLIFFS = [
    Cliff("plain", "Prove the best opener, `original`", "original", ""),
    Cliff(
        "cap-4",
        "Cap 4 is impossible, `original`",
        "original",
        "--max-guesses 4",
        selby="-g4 -d",
        selby_sample=260,
    ),
    Cliff("worst", "The shortest longest game, `original`", "original", "--minimize worst"),
    Cliff("ills", "?ILLS cannot be won in five", "ills", "--max-guesses 5", selby="-g5 -d"),
    Cliff("all-cap-5", "Cap 5 is impossible, all words", "all", "--max-guesses 5", selby="-g5 -d"),
    Cliff(
        "all-opener",
        "Prove the best opener, all words",
        "all",
        "--bound 52762",
        selby="-b 52763",
        sample=100,
        selby_sample=2000,
    ),
    Cliff(
        "tares",
        "tares does not beat tarns, all words",
        "all",
        "--bound 52762 --guess tares",
        selby="-b 52763 -w tares",
    ),
    Cliff(
        "thump",
        "Value of thump, all words, hard, cap 7",
        "all",
        "--mode hard --max-guesses 7 --guess thump",
        selby="-H -g7 -w thump",
    ),
    Cliff(
        "hard",
        "Prove the best opener, `original`, hard",
        "original",
        "--mode hard",
        selby="-H -b 8123",
        selby_sample=520,
    ),
    Cliff(
        "hard-cap-5",
        "Prove the best opener, `original`, hard, cap 5",
        "original",
        "--mode hard --max-guesses 5",
        selby="-H -g5 -b 8207",
        selby_sample=130,
    ),
    Cliff(
        "extended-hard",
        "Prove the best opener, `nyt-extended`, hard",
        None,
        "--lists nyt-extended --mode hard",
    ),
    Cliff("ills-hard", "The best guess on ?ILLS, hard", "ills", "--mode hard"),
    Cliff("nerdle", "Prove the best opener, Nerdle", "nerdle", "--bound 53512", sample=100),
    Cliff(
        "jotto",
        "Jotto after `stare=4`",
        None,
        "--game jotto --lists isograms stare=4 --time-limit none",
    ),
    Cliff("spite", "Jotto after `spite=0`", None, "--game jotto --lists isograms spite=0"),
    Cliff(
        "spike",
        "Jotto after `spike=0`",
        None,
        "--game jotto --lists isograms spike=0 --time-limit none",
    ),
]


def rows(cliff: Cliff, bench: Bench) -> Iterator[Row]:
    options = bench.options
    files = write_lists(bench, cliff.answers) if cliff.answers else None
    arguments = cliff.arguments
    if files:
        arguments = "--answers {} --guesses {} ".format(*files) + arguments
    sample = (options.sample or cliff.sample) if cliff.sample > 1 else 1
    ours = bench.solve(arguments + shard(sample)).times(sample)
    word, total = first_row(ours)
    is_dismissed = '"at-least"' in ours.output
    remark = f"{word} {'at least ' * is_dismissed}{total}" if total else "impossible"
    if sample > 1:
        remark = f"jottle from 1 opener in {sample}"

    if options.alex1770 and cliff.selby and files:
        yield Row(cliff.job, ours, *by_selby(cliff, bench, files, total), remark)
    else:
        yield Row(cliff.job, ours, "", None, remark)


def by_selby(
    cliff: Cliff, bench: Bench, files: tuple[str, str], total: int | None
) -> tuple[str, Timing]:
    """His solver has one thread. A sample stands for a job that is shared out among several."""
    answers, guesses = files
    command = [bench.options.alex1770, "-a", guesses, "-h", answers, *(cliff.selby or "").split()]
    if cliff.selby_sample > 1:
        command += ["-t", f"{guesses},6,{cliff.selby_sample}"]
    theirs = bench.time(*command, patience=bench.options.patience)
    if not theirs.is_cut and cliff.sample == 1:
        # He may stop at a bound, or miss the best opener, but he must find nothing better.
        expected = total or SELBY_IMPOSSIBLE
        if total or "-b" not in command:
            agree(expected, min(expected, selby_total(theirs.output)), "alex1770/wordle")
    if cliff.selby_sample == 1:
        return "alex1770/wordle (one thread)", theirs
    return bench.estimate("alex1770/wordle", theirs, cliff.selby_sample)


def write_lists(bench: Bench, answers: str) -> tuple[str, str]:
    """The names of the answers' file and the guesses', which every program can read."""
    if answers == "nerdle":
        words = bench.time(bench.options.jottle, "words", "--lists", "nerdle", repeat=False).output
        (bench.folder / "nerdle").write_text(words)
        return "nerdle", "nerdle"
    original, guesses, _ = bench.write_lists("original")
    if answers == "ills":
        lines = (bench.folder / guesses).read_text().splitlines(keepends=True)
        (bench.folder / "ills").write_text("".join(line for line in lines if line[1:] == "ills\n"))
    return {"original": original, "all": guesses, "ills": "ills"}[answers], guesses
