"""Runs the examples in the manual."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import processes
import pytest
from oracles import TOTALS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "Agg")
    source = "\n".join(blocks(page, "pycon"))
    for needed, sign in ("numpy", "solution_array"), ("matplotlib", "pyplot"):
        if sign in source:
            pytest.importorskip(needed)
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.ELLIPSIS
    ).run(examples)
    assert attempted > failed == 0


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pages_with("console")
def test_shell_examples(page, tmp_path):
    define = f'nqueens() {{ {shlex.quote(sys.executable)} -m nqueens "$@"; }}\n'
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, expected = example.partition("\n")
        printed = subprocess.run(
            ["sh", "-c", define + command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=tmp_path,
            text=True,
            timeout=processes.PATIENCE,
        ).stdout
        # Editors trim the spaces that end a grid's rows.
        printed = re.sub(r"(?m) +$", "", printed).rstrip() + "\n"
        wanted = expected.rstrip() + "\n"
        checker = doctest.OutputChecker()
        assert checker.check_output(wanted, printed, doctest.ELLIPSIS), (
            command,
            printed,
        )


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [name for name in targets if not (page.parent / name).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / name if name else page).read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_published_counts_are_those_of_the_tests():
    text = (ROOT / "docs" / "long-counts.md").read_text("utf-8")
    table = text.partition("## Published counts")[2].partition("##")[0]
    counts = {
        int(n): int(count) for n, count in re.findall(r"(\d+) \| (\d+) \|", table)
    }
    assert counts == {n: TOTALS[n] for n in range(16, 30)}
