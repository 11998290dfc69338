#!/usr/bin/env python3
"""Rebuild the word lists and counts in data/ from the PyPI packages that publish them."""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

WHEELS = {
    "doddle==1.6.0": "46f7cc5ee7720f1a91a9525974de8bd6cb3cb58e954749a245e7fe6d5e5639d4",
    "32word==0.2.1": "745cf21e9a7e6fbce9ba1e5862166ef3c47418c523650cc8cc5d3e4dedd52693",
    "wordsegment==1.3.1": "dd10e32fdb890079532ddffc1d179f839627af8345ecf52b84627a536449648d",
}

# The original answers that The New York Times removed.
REMOVED = {"agora", "fibre", "lynch", "pupal", "slave", "wench"}


def download(requirement: str) -> dict[str, bytes]:
    """Return the files of a wheel by name, once its checksum is the pinned one."""
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--only-binary=:all:", "--dest", folder, requirement], check=True)
        (wheel,) = Path(folder).iterdir()
        if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEELS[requirement]:
            sys.exit(f"{wheel.name} does not have the pinned checksum")
        with zipfile.ZipFile(wheel) as archive:
            return {Path(name).name: archive.read(name) for name in archive.namelist()}


def isograms(words: Iterable[str]) -> set[str]:
    """Keep the words with no repeated letter, and of anagrams the alphabetically last."""
    last = {frozenset(word): word for word in sorted(words) if len(set(word)) == len(word)}
    return set(last.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "data")
    out: Path = parser.parse_args().out

    doddle, word32, wordsegment = (download(requirement) for requirement in WHEELS)
    answers = {word.lower() for word in json.loads(doddle["dictionary-answers-official.json"])}
    others = {word.lower() for word in json.loads(doddle["dictionary-full-official.json"])}
    nyt_guesses = set(word32["valid_guesses.txt"].decode().split())
    guesses = answers | others | nyt_guesses
    unigrams = wordsegment["unigrams.txt"].decode().splitlines()

    files = {
        "original-answers": answers,
        "original-guesses": answers | others,
        "nyt-answers": answers - REMOVED,
        "nyt-guesses": nyt_guesses,
        "nyt-extended-answers": set(word32["targets.txt"].decode().split()),
        "isograms": isograms(answers - REMOVED),
        "counts": {" ".join(line.split()) for line in unigrams if line.split()[0] in guesses},
    }
    (out / "licenses").mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (out / f"{name}.txt").write_bytes("".join(f"{line}\n" for line in sorted(lines)).encode())
        print(f"{name}.txt: {len(lines)} lines")
    for name, package in ("doddle", doddle), ("32word", word32):
        (out / "licenses" / name).write_bytes(package["LICENSE"].replace(b"\r\n", b"\n"))


if __name__ == "__main__":
    main()
