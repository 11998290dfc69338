"""Runs compare_peers.py on stand-ins that print what the real programs do."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

SCRIPT = Path(__file__).resolve().parents[1] / "compare_peers.py"
SOLVED = json.dumps({"proven": True, "guesses": [{"word": "tarse", "total": 11219}]})


def compare(folder: Path, jobs: str, **outputs: str) -> "subprocess.CompletedProcess[str]":
    command = [sys.executable, str(SCRIPT), "--only", jobs, "--runs", "2"]
    command += ["--chart", str(folder / "chart.svg")]
    for name, output in outputs.items():
        stand_in = folder / name
        stand_in.write_text(f"#!/bin/sh\ncat <<'END'\n{output}\nEND\n", encoding="utf-8")
        stand_in.chmod(0o755)
        command += [f"--{name.replace('_', '-')}", str(stand_in)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_peer_that_disagrees_gets_no_row(tmp_path: Path) -> None:
    run = compare(
        tmp_path,
        "tarse-hard,tarse",
        jottle=SOLVED,
        alex1770="Best first guess score = 11218",
        gandalf013="  Exact Total Guesses:  11219",
    )
    assert run.returncode == 1
    assert "jottle says 11219, but alex1770/wordle says 11218" in run.stderr
    assert "gandalf013" in run.stdout and "alex1770" not in run.stdout


def test_mmstrat_must_agree(tmp_path: Path) -> None:
    run = compare(tmp_path, "mastermind", jottle=SOLVED, mmstrat="11219:6:7")
    assert run.returncode == 0 and run.stdout.count("widmaN/mastermind-strategy") == 2
    run = compare(tmp_path, "mastermind", jottle=SOLVED, mmstrat="11228:6:7")
    assert "widmaN/mastermind-strategy says 11228" in run.stderr


def test_a_peer_may_be_left_out(tmp_path: Path) -> None:
    run = compare(tmp_path, "proof", jottle=SOLVED)
    assert run.returncode == 0
    assert "| alex1770/wordle | not given |" in run.stdout


def test_ratios_use_the_best_time_on_one_thread(tmp_path: Path) -> None:
    seconds = {
        "fill": 0.002,
        "score wordle scalar": 0.1,
        "score wordle avx2": 0.004,
        "score jotto avx2": 0.002,
        "rank entropy": 0.025,
    }
    entries = [{"name": name, "seconds": time, "pairs": 10**7} for name, time in seconds.items()]
    peer = [
        "squeeze simd(x1): find best word: 1.5s",
        "squeeze simd(x8): find best word: 200.0ms",
        "squeeze simd parallel(2x8): find best word: 100.0ms",
    ]
    ours = json.dumps({"benchmarks": entries})
    run = compare(tmp_path, "entropy,score", jottle=ours, wordle_simd="\n".join(peer))
    tables = [table.splitlines() for table in run.stdout.split("\n\n")]
    ratios = [[line.split("|")[7].strip() for line in table] for table in tables]
    assert ratios == [["Times as fast", "--:", "8.00"], ["Times as long", "--:", "2.00", "1.00"]]
    labels = [element.text for element in ElementTree.parse(tmp_path / "chart.svg").iter()]
    assert [label for label in labels if label and label.endswith(" times")] == ["8.00 times"]


def run_scripts(folder: Path, options: str, **scripts: str) -> list[list[list[str]]]:
    """The cells of each table's rows, when each program is a line of shell."""
    command = [sys.executable, str(SCRIPT), *options.split()]
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (folder / name).chmod(0o755)
        command += [f"--{name}", str(folder / name)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    tables = [table.splitlines()[2:] for table in output.split("\n\n")]
    return [[line.strip("| ").split(" | ") for line in table] for table in tables]


def test_a_sample_is_scaled_up_and_a_slow_peer_is_ended(tmp_path: Path) -> None:
    options = "--only cap-4 --patience 1"
    [[cells]] = run_scripts(tmp_path, options, jottle=f"echo '{SOLVED}'", alex1770="exec sleep 60")
    assert cells[3] == "alex1770/wordle (1 opener in 260, times 130)"
    assert cells[6].startswith("over ")
    # He gets one second for one opener in 260, and his estimate is halved for two threads.
    assert 130 <= float(cells[4].removeprefix("over ").removesuffix(" s").replace(",", "")) < 7800


def test_two_builds_take_turns_at_every_job(tmp_path: Path) -> None:
    log = tmp_path / "log"
    names = "fill", "score wordle avx2", "score jotto avx2", "rank entropy"

    def build(name: str, seconds: float) -> str:
        kernels = [{"name": kernel, "seconds": seconds, "pairs": 10**7} for kernel in names]
        output = json.dumps(json.loads(SOLVED) | {"benchmarks": kernels})
        return f"echo {name} \"$@\" >> '{log}'; echo '{output}'"

    options = "--all --skip certificates --sample 50 --runs 3"
    *others, compared = run_scripts(
        tmp_path, options, jottle=build("new", 0.3), earlier=build("old", 0.2)
    )
    assert sorted(row[0] for row in compared) == sorted(row[0] for rows in others for row in rows)
    assert [row[5] for row in compared if row[0].startswith("Score")] == ["1.50"] * 3

    starts = log.read_text().splitlines()
    assert [start.split()[0] for start in starts[:6]] == ["new", "old", "old", "new", "new", "old"]
    assert [start.split(" --no-cache")[0] for start in starts if "--journal" in start] == [
        "new solve --lists nyt --all --journal every-opener.jsonl --shard 7/50",
        "old solve --lists nyt --all --journal earlier-every-opener.jsonl --shard 7/50",
    ]


def test_an_earlier_jottle_must_agree(tmp_path: Path) -> None:
    run = compare(tmp_path, "hard", jottle=SOLVED, earlier=SOLVED.replace("11219", "11220"))
    assert run.returncode == 1
    assert "jottle says 11219, but the earlier jottle says 11220" in run.stderr


def test_doddle_is_timed_beside_a_sweep(tmp_path: Path) -> None:
    run = compare(tmp_path, "boards", jottle='{"results": [{"mean": 6.85}]}', doddle="")
    assert run.returncode == 0 and "CatchemAL/Doddle" in run.stdout and "mean 6.85" in run.stdout
