"""Mastermind and its kin, on one thread beside mmstrat, and on several beside that."""

import argparse
import subprocess
from collections.abc import Iterator
from dataclasses import replace

from bench import Bench, Row, agree, best, find_all

PEER = "widmaN/mastermind-strategy"

# Each job's name, its options, and the same puzzle for mmstrat if that has a chance of finishing.
JOBS = [
    ("Mastermind, 4 pegs of 7 colours", "--game mastermind --colors 7", "p4c7r"),
    ("Bulls and Cows", "--game bulls-and-cows", "p4c10n"),
    ("Mastermind, 4 pegs of 8 colours", "--game mastermind --colors 8", None),
    ("Word500 after `stale=1,1`", "--game word500 --lists original stale=1,1", None),
]


def mastermind(bench: Bench) -> Iterator[Row]:
    options = bench.options
    if options.earlier and not knows_mastermind(options.earlier):
        bench = replace(bench, options=argparse.Namespace(**vars(options) | {"earlier": None}))
    for job, arguments, rules in JOBS:
        ours = bench.solve(arguments, threads=1)
        total = best(ours)[1]
        job = f"{job}, one thread"
        if rules and options.mmstrat:
            command = options.mmstrat, "-S", "-q", "-r", rules, "-s", "optimal"
            theirs = bench.time(*command, patience=options.patience)
            if not theirs.is_cut:
                agree(total, int(find_all(r"^(\d+):", theirs.output, PEER)[0]), PEER)
            yield Row(job, ours, PEER, theirs, str(total))
        else:
            yield Row(job, ours, f"{options.threads} threads", bench.solve(arguments), str(total))


def knows_mastermind(jottle: str) -> bool:
    command = jottle, "score", "12", "21", "--game", "mastermind"
    return subprocess.run(command, capture_output=True, check=False).returncode == 0
