"""Several boards beside Doddle, and Absurdle."""

import json
from collections.abc import Iterator

from bench import Bench, Row

PEER = "CatchemAL/Doddle"


def boards(bench: Bench) -> Iterator[Row]:
    options = bench.options

    def timed(job: str, arguments: str, *peer: str) -> Row:
        ours = bench.time(
            options.jottle,
            *arguments.split(),
            *("--lists", "original", "--no-cache", "--format", "json"),
            *("--threads", str(options.threads)),
        )
        result = json.loads(ours.output)
        remark = f"mean {result['results'][0]['mean']}" if "results" in result else ""
        theirs = None
        if peer and options.doddle:
            theirs = bench.time(options.doddle, *peer, patience=options.patience)
        return Row(job, ours, PEER if peer else "", theirs, remark)

    yield timed(
        "Play 1,000 games of Quordle",
        "sweep --boards 4 --secrets random:1000 --opening salet",
        *("benchmark", "--simul=4", "--guess=SALET", "--solver=ENTROPY"),
    )
    yield timed("Play every game of Dordle", "sweep --boards 2")
    yield timed("Prove the shortest win in Absurdle", "solve --game absurdle")
