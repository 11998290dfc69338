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


def test_a_sample_is_scaled_up_and_a_slow_peer_is_ended(tmp_path: Path) -> None:
    for name, script in ("jottle", f"echo '{SOLVED}'"), ("earlier", "exec sleep 60"):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)
    command = [sys.executable, str(SCRIPT), "--only", "cap-4", "--patience", "1"]
    command += ["--jottle", str(tmp_path / "jottle"), "--earlier", str(tmp_path / "earlier")]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    cells = [cell.strip() for cell in run.stdout.splitlines()[2].split("|")]
    assert cells[4] == "an earlier jottle" and cells[7].startswith("under ")
    assert 50 <= float(cells[5].removeprefix("over ").removesuffix(" s").replace(",", "")) < 3000


def test_an_earlier_jottle_must_agree(tmp_path: Path) -> None:
    run = compare(tmp_path, "hard", jottle=SOLVED, earlier=SOLVED.replace("11219", "11220"))
    assert run.returncode == 1
    assert "jottle says 11219, but the earlier jottle says 11220" in run.stderr
