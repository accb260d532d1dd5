"""The docs say what scripts/performance.toml does, and its figures are within 2% of the code."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from scripts.figures import data, pages
from tests.support.marks import long

ROWS = data.load()
CHECKED = [row for row in ROWS if row.is_ours and not row.is_timed]
SAMPLE = """# A comment.
[sample]
header = ["", "cycles", "mJ"]
rows = [
  { label = "ours", figures = ["1,000", "0.300"] },
  { label = "*theirs*", quoted = ["~5"] },
]

[prose]
rows = [{ label = "a size", inline = ["size"], figures = ["12"] }]
"""
PAGE = """In <!-- figure: size -->9<!-- end --> bytes:

<!-- table: sample -->
<!-- end -->
"""


def case(row, *more):
    name = re.sub(r"\W+", "-", row.name).strip("-")
    return pytest.param(
        row, *more, id=name, marks=() if "quick" in row.setup else pytest.mark.sweep
    )


def check(row):
    complaints = list(row.complaints(row.measure()))
    assert not complaints, "\n".join(complaints)


@pytest.fixture
def sample(tmp_path):
    (tmp_path / "sample.toml").write_text(SAMPLE)
    return tmp_path / "sample.toml"


def test_the_docs_say_what_the_data_file_does():
    published = pages.read_pages()
    for path, text in pages.filled(published, ROWS).items():
        assert published[path] == text, "run `.venv/bin/python scripts/performance.py --docs-only`"


@pytest.mark.parametrize(
    ("row", "board"), [case(row, row.setup["board"]) for row in CHECKED if "board" in row.setup]
)
def test_figures_of_a_board(row, board):
    check(row)


@pytest.mark.parametrize("row", [case(row) for row in CHECKED if "board" not in row.setup])
def test_figures_of_the_host(row):
    check(row)


@pytest.mark.parametrize("sign", [1, long(-1)])
def test_three_percent_off_fails_and_one_percent_off_passes(sign):
    row = next(row for row in CHECKED if row.table == "headline")
    keygen, *others = map(float, row.measure())

    def off(share):
        figures = map(data.written, [keygen * (1 + sign * share), *others])
        return replace(row, setup=row.setup | {"figures": list(figures)})

    check(off(0.01))
    with pytest.raises(AssertionError) as failure:
        check(off(0.03))
    assert str(failure.value).splitlines()[0] == (
        f"{row.name}, keygen: published as {off(0.03).figures[0]}, but the code gives "
        f"{data.written(keygen)}; run `.venv/bin/python scripts/performance.py headline`"
    )


@pytest.mark.parametrize("measured", [[1000], [1000, None], [1000, 0.3, 7]])
def test_a_figure_that_comes_or_goes_fails(sample, measured):
    assert len(list(data.load(sample)[0].complaints(measured))) == 1


def test_a_measurement_reaches_the_data_file_and_the_page(sample):
    data.store(data.load(sample)[0], [12345.6, 0.04567], sample)
    assert sample.read_text() == SAMPLE.replace('"1,000", "0.300"', '"12,346", "0.0457"')
    (page,) = pages.filled({Path("any.md"): PAGE}, data.load(sample)).values()
    assert page.splitlines() == [
        "In <!-- figure: size -->12<!-- end --> bytes:",
        "",
        "<!-- table: sample -->",
        "|  | cycles | mJ |",
        "| --- | --: | --: |",
        "| ours | 12,346 | 0.0457 |",
        "| *theirs* | ~5 |  |",
        "<!-- end -->",
    ]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (PAGE.replace("sample", "simple"), "nothing for the markers .*simple"),
        (PAGE.replace("<!-- figure: size -->", ""), "no page has the markers .*size"),
    ],
    ids=["unknown", "unplaced"],
)
def test_markers_and_figures_must_pair_up(sample, page, cause):
    with pytest.raises(SystemExit, match=cause):
        pages.filled({Path("any.md"): page}, data.load(sample))
