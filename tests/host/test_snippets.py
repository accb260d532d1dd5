"""Every snippet of the README and the manual is compiled or run, and so is each release's."""

import re

import click
import pytest

from tests.support.editions import each_page
from tests.support.manual import PAGES, TODAY, Block, blocks_in, blocks_of
from tests.support.snippets import enter_folder, run_blocks
from tests.support.vectors import ROOT


def untested(page, blocks):
    """Why each block that nothing tests is so."""
    for index, block in enumerate(blocks):
        where = f"{page}:{block.line}"
        if block.file:
            if not any(block.file in later.text for later in blocks[index + 1 :]):
                yield f"{where}: no later block uses {block.file}"
        elif block.test not in (None, "sweep"):
            test = ROOT / block.test
            if not re.search(rf'snippets\(\s*"{page}"', test.read_text() if test.exists() else ""):
                yield f'{where}: {block.test} does not call snippets("{page}", __file__)'
        elif block.language == "text":
            if re.search(r"(?m)^(\$ |>>> |#include|motecrypt \w)", block.text):
                yield f"{where}: text is for output and formulas, and this is code"
        elif block.language not in (("sh",) if block.test else ("c", "sh", "python", "pycon")):
            yield f"{where}: nothing runs this {block.language!r} block"


@each_page()
def test_the_snippets_of(edition, page, tmp_path, monkeypatch):
    enter_folder(edition, tmp_path, monkeypatch)
    run_blocks(edition.blocks(page), released=edition != TODAY)


@each_page(sweep=True)
def test_the_slow_snippets_of(edition, page, tmp_path, monkeypatch):
    enter_folder(edition, tmp_path, monkeypatch)
    if edition != TODAY:  # for the commands that follow a search, on whichever curve
        tuned = (ROOT / "tests/compat/samples/tuned_v1.txt").read_text()
        (tmp_path / "tuned.h").write_text(tuned.replace("MAX_BITS 128", "MAX_BITS 256"))
    run_blocks(edition.blocks(page), sweep=True, released=edition != TODAY)


@pytest.mark.parametrize("page", PAGES)
def test_no_block_goes_untested_in(page):
    assert list(untested(page, blocks_of(page))) == []


@pytest.mark.parametrize(
    "markdown",
    [
        "```\nmake\n```",
        "- A list\n\n  ```cmake\n  project(a)\n  ```",
        "```text\n$ make\n```",
        "<!-- file: a.toml -->\n```toml\na = 1\n```",
        "<!-- test: sweep -->\n```c\nint a;\n```",
        "<!-- test: tests/test_performance.py -->\n```sh\nmake\n```",
    ],
)
def test_an_untested_block_is_noticed(markdown):
    assert len(list(untested("page.md", blocks_in(markdown)))) == 1


@pytest.mark.parametrize(
    "block",
    [
        Block("c", "fail();\n"),
        Block("c", "return 3;\n"),
        Block("c", "mote_no_such_call();\n"),
        Block("sh", "false | cat\ntrue\n"),
        Block("sh", "motecrypt bench --bored uno\n", test="sweep"),
        Block("pycon", ">>> 1 + 1\n3\n"),
        Block("python", "assert False\n"),
    ],
)
def test_a_wrong_snippet_is_noticed(block, tmp_path, monkeypatch):
    enter_folder(TODAY, tmp_path, monkeypatch)
    with pytest.raises((AssertionError, click.UsageError)):
        run_blocks([block])
