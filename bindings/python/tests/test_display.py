"""Results in a terminal, a notebook and pandas; and the manual's examples."""

import doctest
import subprocess
import sys
from xml.etree import ElementTree

import jottle
import pandas
from conftest import ROOT


def test_a_result_prints_as_a_table(original):
    assert repr(original.solve("crane=BBBBB")).splitlines() == [
        "wordle, normal mode, cap 6, 2315 answers, 12972 guesses; 263 left",
        "word   total    mean  status",
        "sloth    735  2.7947  exact",
        "Optimal, proven: no other guess does better.",
    ]
    assert repr(original.rank(all=True)).endswith("… and 12932 more")


def test_a_sweep_shows_a_table_and_a_chart_for_each_trial(few):
    sweep = jottle.Puzzle(**few).sweep("entropy,random")
    page = ElementTree.fromstring(sweep._repr_html_())
    assert [row[0].text for row in page.iter("tr")] == ["strategy", "entropy", "random"]
    bars = [len(chart.findall("rect")) for chart in page.iter("svg")]
    assert bars == [len(trial.histogram) for trial in sweep.results]


def test_names_stay_text_in_a_notebook(few):
    name = '<script>"&</script>'
    sweep = jottle.Puzzle(**few).sweep({name: lambda p: p.counts}, secrets={name: "answers"})
    page = ElementTree.fromstring(sweep._repr_html_())
    assert page.find(".//script") is None
    assert [cell.text for cell in page.iter("td")][:2] == [name, name]


def test_a_tree_shows_as_its_page(few):
    tree = jottle.Puzzle(**few).solve(tree=True).tree
    frame = ElementTree.fromstring(tree._repr_html_())
    before, after = frame.get("srcdoc").split('<base href="about:srcdoc">')
    assert (before + after).split() == tree.render("html").split()


def test_rows_go_to_pandas_and_weights_come_from_it(few):
    puzzle = jottle.Puzzle(
        answers=["bills", "fills"], weights=pandas.Series({"bills": 1, "fills": 3})
    )
    assert puzzle.solve(all=True).to_pandas()[["word", "total"]].values.tolist() == [
        ["fills", 5],
        ["bills", 7],
    ]
    assert puzzle.words().to_pandas().word.tolist() == ["bills", "fills"]
    assert puzzle.sweep().to_pandas().win_rate.tolist() == [1.0]
    assert puzzle.review("bills", "fills").to_pandas().reply.tolist() == ["BGGGG", "GGGGG"]
    assert jottle.verify(puzzle.solve(tree=True).tree).to_pandas().games.tolist() == [1, 1]


def test_a_sweeps_games_go_to_pandas_with_their_openers():
    puzzle = jottle.Puzzle(answers=["bills", "fills"])
    games = puzzle.sweep(openers=["bills", "fills"]).games
    assert games[0].opener == "bills"
    assert games.to_pandas()[["opener", "secret", "count"]].values.tolist() == [
        ["bills", "bills", 1],
        ["bills", "fills", 2],
        ["fills", "bills", 2],
        ["fills", "fills", 1],
    ]
    assert "opener" not in puzzle.sweep().games.to_pandas()


def test_pandas_is_not_needed_for_the_rest():
    script = (
        "import sys, jottle; jottle.Puzzle().rank()._repr_html_(); print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_the_examples_in_the_docs_print_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in ["README.md", "docs/games.md", "docs/many-games.md", "docs/python.md"]:
        text = (ROOT / page).read_text().replace("```", "")
        test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
        failed, tried = doctest.DocTestRunner().run(test)
        assert failed == 0 and tried > 0
