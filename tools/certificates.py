"""Writing certificates and checking them, each beside the bare proof."""

from collections.abc import Iterator

from bench import Bench, Row, checker_beside

JOBS = {
    "`original`": "--lists original",
    "`original`, hard": "--lists original --mode hard",
    "`nyt`": "--lists nyt",
    "`nyt`, hard": "--lists nyt --mode hard",
    "`original`, cap 4": "--lists original --max-guesses 4",
    "Jotto after `spite=0`": "--game jotto --lists isograms spite=0",
}


def certificates(bench: Bench) -> Iterator[Row]:
    """The checker is the one beside jottle, and uses every core."""
    checker = checker_beside(bench.options.jottle)
    for number, (job, arguments) in enumerate(JOBS.items()):
        file = bench.folder / f"{number}.cert"
        bare = bench.solve(arguments, repeat=False)
        written = bench.solve(f"{arguments} --certificate {file.name}", repeat=False)
        size = f"{file.stat().st_size / 1e6:.2f} MB"
        yield Row(f"Prove and write a certificate, {job}", written, "the proof alone", bare, size)
        checked = bench.time(checker, file.name, repeat=False)
        work = f"{checked.core_seconds:.0f} core-seconds"
        yield Row(f"Check it, {job}", checked, "the proof alone", bare, work)
