#!/usr/bin/env python3
"""Time jottle beside other solvers, check that their answers agree, and print Markdown tables.

Build the peers yourself, each for this processor, and run this on an idle machine. A job whose
peer is not given shows jottle alone. With --earlier, every job also runs on another build of
jottle, the two taking turns, and a last table shows whether any has become slower. --chart needs
matplotlib.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cliffs
import tables
from bench import Bench, Failure, Row, Timing, agree, best, find_all, run_once, selby_total, shard
from boards import boards
from certificates import certificates
from objectives import objectives
from pegs import mastermind

# Selby's whole proof takes hours, so he gets every 65th opener: 200 of the 12,972.
SAMPLE_STRIDE = 65
# What Selby reports for the value of every opener, on one core.
PUBLISHED_TABLE_SECONDS = 6 * 24 * 3600.0


def gandalf_total(output: str) -> int:
    return int(find_all(r"Exact Total Guesses: +(\d+)", output, "gandalf013/wordle")[-1])


def wordle_simd_seconds(output: str) -> float:
    """The time of its best vector width on one thread."""
    units = {"s": 1.0, "ms": 1e-3, "µs": 1e-6}
    line = r"^squeeze simd\(x\d+\): find best word: ([\d.]+)(s|ms|µs)$"
    return min(float(size) * units[unit] for size, unit in find_all(line, output, "wordle_simd"))


PROOF = "--lists original"
TARSE = "--lists nyt-extended --guess tarse"


def proof(bench: Bench) -> Iterator[Row]:
    ours, theirs, peer = bench.solve(PROOF), None, "alex1770/wordle"
    word, total = best(ours)
    if selby := bench.options.alex1770:
        answers, guesses, _ = bench.write_lists("original")
        lists = selby, "-a", guesses, "-h", answers
        agree(total, selby_total(bench.time(*lists, "-w", word).output), peer)
        sample = bench.time(*lists, "-b", str(total + 1), "-t", f"{guesses},0,{SAMPLE_STRIDE}")
        agree(total, min(total, selby_total(sample.output)), peer)
        peer, theirs = bench.estimate(peer, sample, SAMPLE_STRIDE)
    yield Row("Prove the best opener, `original`", ours, peer, theirs, f"{word} {total}")


def proof_extended(bench: Bench) -> Iterator[Row]:
    ours, job = bench.solve("--lists nyt-extended"), "Prove the best opener, `nyt-extended`"
    yield Row(job, ours, "jottle on `original`", bench.solve(PROOF), "{} {}".format(*best(ours)))


def tarse(bench: Bench) -> Iterator[Row]:
    ours, theirs, peer = bench.solve(TARSE), None, "gandalf013/wordle"
    if gandalf := bench.options.gandalf013:
        _, _, both = bench.write_lists("nyt-extended")
        arguments = f"--opener tarse --exhaustive --threads {bench.options.threads} -q".split()
        theirs = bench.time(gandalf, "--wordlist", both, *arguments)
        agree(best(ours)[1], gandalf_total(theirs.output), peer)
    yield Row("Value of tarse, `nyt-extended`", ours, peer, theirs, str(best(ours)[1]))


def tarse_hard(bench: Bench) -> Iterator[Row]:
    ours, theirs, peer = bench.solve(f"{TARSE} --mode hard"), None, "alex1770/wordle"
    if selby := bench.options.alex1770:
        answers, guesses, _ = bench.write_lists("nyt-extended")
        theirs = bench.time(selby, "-a", guesses, "-h", answers, "-w", "tarse", "-H")
        agree(best(ours)[1], selby_total(theirs.output), peer)
    job = "Value of tarse, `nyt-extended`, hard"
    yield Row(job, ours, f"{peer} (one thread)", theirs, str(best(ours)[1]))


def every_opener(bench: Bench) -> Iterator[Row]:
    sample = bench.options.sample or 1
    arguments = f"--lists nyt --all --journal every-opener.jsonl{shard(sample)}"
    ours = bench.solve(arguments, repeat=False).times(sample)
    theirs, remark = Timing(PUBLISHED_TABLE_SECONDS), "peer as its author reports; not run"
    if sample > 1:
        remark += f"; jottle from 1 opener in {sample}"
    yield Row("Value of every opener, `nyt`", ours, "alex1770/wordle (one core)", theirs, remark)


def entropy(bench: Bench) -> Iterator[Row]:
    ours, theirs = bench.kernel("rank entropy"), None
    if wordle_simd := bench.options.wordle_simd:
        answers, guesses, _ = bench.write_lists("original")
        theirs = Timing(wordle_simd_seconds(bench.time(wordle_simd, answers, guesses).output))
    job, remark = "Score and rank by entropy, one thread", "compute only; peer prints no answer"
    yield Row(job, ours, "claytonwramsey/wordle_simd", theirs, remark)


def score(bench: Bench) -> Iterator[Row]:
    kernels = bench.kernels()
    for game in "wordle", "jotto":
        *_, fastest = (name for name in kernels if name.startswith(f"score {game}"))
        ours = bench.kernel(fastest)
        pace = ours.seconds / kernels[fastest]["pairs"] * 1e9
        yield Row(
            f"Score all pairs, {game.title()}, one thread",
            ours,
            "filling the same bytes",
            bench.kernel("fill"),
            f"{fastest.split()[-1]}, {pace:.3f} ns a pair",
        )


def threads(bench: Bench) -> Iterator[Row]:
    for job, arguments in ("Prove the best opener, `original`", PROOF), ("Value of tarse", TARSE):
        many, one = bench.solve(arguments), bench.solve(arguments, threads=1)
        agree(best(many), best(one), "jottle on one thread")
        yield Row(f"{job}, one thread", one, f"{bench.options.threads} threads", many)


def warm(bench: Bench) -> Iterator[Row]:
    jottle = bench.options.jottle
    floor = bench.time(jottle, "--version")
    for name in "rank", "words":
        command = jottle, name, "tarse=BBYBG", "--lists", "nyt", "--cache-dir", "cache"
        for warm_up in bench.on_each_build(command):
            run_once(warm_up, bench.folder)
        ours = bench.time(*command)
        remark = f"{(ours.seconds - floor.seconds) * 1e3:+.1f} ms"
        yield Row(f"`{name}` with a clue, warm cache", ours, "`jottle --version`", floor, remark)


def cache(bench: Bench) -> Iterator[Row]:
    for name in "rank", "sweep":
        command = bench.options.jottle, name, "--lists", "nyt-extended"
        for warm_up in bench.on_each_build((*command, "--cache-dir", "cache")):
            run_once(warm_up, bench.folder)
        ours, cold = (
            bench.time(*command, "--cache-dir", "cache"),
            bench.time(*command, "--no-cache"),
        )
        yield Row(f"`{name}`, warm cache", ours, "`--no-cache`", cold)


JOBS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    job.__name__.replace("_", "-"): job
    for job in (
        proof,
        objectives,
        certificates,
        proof_extended,
        tarse,
        tarse_hard,
        every_opener,
        entropy,
        score,
        threads,
        warm,
        cache,
        mastermind,
        boards,
    )
} | {cliff.name: partial(cliffs.rows, cliff) for cliff in cliffs.CLIFFS}
ONLY_ON_REQUEST = ("every-opener", "certificates", "extended-hard")


def draw_chart(rows: list[Row], path: Path) -> None:
    """Draws the rows that a peer finished."""
    # Imported here, so that only a chart needs matplotlib.
    import chart

    races = [
        chart.Race(
            row.job, row.against, row.ours.seconds, row.theirs.seconds, tables.times_as_fast(row)
        )
        for row in rows
        if row.is_against_peer and row.theirs and not row.theirs.is_cut
    ]
    chart.draw(races, path)


def program(text: str) -> str:
    if path := shutil.which(text):
        return str(Path(path).absolute())
    raise argparse.ArgumentTypeError(f"{text} is not a program that can be run")


def count(text: str) -> int:
    if text.isdecimal() and int(text) > 0:
        return int(text)
    raise argparse.ArgumentTypeError("expected a number from 1 up")


def job_names(text: str) -> list[str]:
    if unknown := [name for name in text.split(",") if name not in JOBS]:
        raise argparse.ArgumentTypeError(f"no job {unknown[0]!r}; choose from {', '.join(JOBS)}")
    return text.split(",")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--jottle", type=program, default="jottle", metavar="PATH", help="default: from PATH")
    add("--alex1770", type=program, metavar="PATH", help="`wordle`, of alex1770/wordle")
    add("--gandalf013", type=program, metavar="PATH", help="`wordle_solver`, of gandalf013/wordle")
    add(
        "--wordle-simd", type=program, metavar="PATH", help="`first`, of claytonwramsey/wordle_simd"
    )
    add("--mmstrat", type=program, metavar="PATH", help="`mmstrat`, of widmaN/mastermind-strategy")
    add("--doddle", type=program, metavar="PATH", help="`doddle`, of CatchemAL/Doddle")
    add("--earlier", type=program, metavar="PATH", help="another build of jottle, to time as well")
    patience = "seconds that a peer gets for a hard job, or its sample; default: 60"
    add("--patience", type=count, default=60, metavar="N", help=patience)
    add("--threads", type=count, default=2, metavar="N", help="cores to compare on; default: 2")
    add("--runs", type=count, default=5, metavar="N", help="runs of a quick job; default: 5")
    add("--chart", type=Path, metavar="FILE.svg", help="also draw the jobs that have a peer")
    jobs = f"some of {', '.join(JOBS)}; default: all but {' and '.join(ONLY_ON_REQUEST)}"
    add("--only", type=job_names, action="extend", metavar="JOB,...", help=jobs)
    add("--all", action="store_true", help=f"also run {' and '.join(ONLY_ON_REQUEST)}")
    skip = "jobs to leave out"
    add("--skip", type=job_names, action="extend", default=[], metavar="JOB,...", help=skip)
    sample = "estimate every-opener, all-opener and nerdle from 1 opener in N; default: 1, 100, 100"
    add("--sample", type=count, metavar="N", help=sample)
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    names = options.only or [name for name in JOBS if options.all or name not in ONLY_ON_REQUEST]
    names = [name for name in names if name not in options.skip]
    status = 0
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in names:
            try:
                rows.extend(JOBS[name](bench))
            except (Failure, OSError) as failure:
                print(f"error: {name}: {failure}", file=sys.stderr)
                status = 1
            except KeyboardInterrupt:
                status = 130
                break
    print(tables.render(rows))
    if options.chart:
        draw_chart(rows, options.chart)
    return status


if __name__ == "__main__":
    sys.exit(main())
