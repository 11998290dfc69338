"""The example runs from end to end, and does what it says."""

import runpy

import pytest
from conftest import ROOT


def test_the_notebook_is_repeated_and_beaten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    example = runpy.run_path(ROOT / "bindings/python/examples/guessing_wordles.py")

    # The notebook reports 96.4% and 84% for word frequency, and about 85% for letters in place.
    rates = [trial.win_rate for trial in example["notebook"].results]
    assert rates == pytest.approx([0.964, 0.84, 0.85, 0.85], abs=0.03)
    assert example["ours"].win_rate == 1 and example["ours"].mean < example["theirs"].mean - 0.5
    assert (len(example["ranks"]), example["best"].total) == (39, 7920)
    assert len(list(tmp_path.glob("*.png"))) == 4
