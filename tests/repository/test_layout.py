"""The rules of CONTRIBUTING.md that import-linter cannot see."""

import re
import sys
from pathlib import Path

import pytest

import nqueens
from nqueens._plans.choose import shared_job
from nqueens._plans.job import Subject
from nqueens._plans.stored.parts import BoxUnit, part_of
from nqueens._plans.stored.shards import shard_of_each_unit

SOURCE = Path(__file__).parents[2] / "src" / "nqueens"
INCLUDED = re.findall(
    r'include "_native/(.*)\.pxi"', (SOURCE / "_core.pyx").read_text("utf-8")
)


def text_of(name):
    return (SOURCE / "_native" / f"{name}.pxi").read_text("utf-8")


def code_of(name):
    return re.sub(r'(?s)""".*?"""|#[^\n]*|"[^"\n]*"', "", text_of(name))


def defined_in(name):
    code = code_of(name)
    names = re.findall(r"(?m)^c?def [^=:(\n]*?(\w+)(?:[(:]| =)", code)
    for members in re.findall(r"(?m)^cdef enum.*\n((?: .*\n)+)", code):
        names += re.findall(r"\b[A-Z][A-Z_]+\b", re.sub("=.*", "", members))
    return set(names + re.findall(r"\b(?:nq|NQ)_\w+", code) * (name == "kernel"))


def used_by(name):
    words = set(re.findall(r"(?<![.\w])\w+", code_of(name))) - defined_in(name)
    words -= set(re.findall(r"(?m)^ +c?def [^=:(\n]*?(\w+)\(", code_of(name)))
    return [other for other in INCLUDED if words & defined_in(other) - {"enum"}]


@pytest.mark.parametrize("name", INCLUDED)
def test_an_included_file_says_which_others_it_uses(name):
    head = re.search(r"(?s)# Uses: (.*?)\.\n", text_of(name))[1]
    stated = re.findall(r"\w+", head.replace("no other file", ""))
    assert stated == [Path(other).name for other in used_by(name)]
    folders = {Path(other).parent.name for other in [name, *used_by(name)]}
    assert name == "memory" or not {"search", "split"} <= folders


def test_a_folder_can_be_taken_in_at_a_glance():
    files = [p for p in SOURCE.rglob("*.*") if p.suffix in (".py", ".pxi", ".c", ".h")]
    folders = [path.parent for path in files if path.stem != "__init__"]
    assert max(map(folders.count, folders)) <= 14


def test_each_python_file_has_its_compiled_files_name():
    pure = SOURCE / "_pure"
    names = {p.relative_to(pure).as_posix()[:-3] for p in pure.rglob("[a-z]*.py")}
    assert set() < names <= set(INCLUDED)


def test_whatever_gives_a_stored_unit_its_meaning_says_frozen():
    puzzle, called = nqueens.Puzzle(9, [(0, 1)], [(4, 4)]), set()
    before = sys.getprofile()
    sys.setprofile(lambda frame, *_: called.add(frame.f_globals["__name__"]))
    try:
        for subject in Subject(9, True), Subject(9, False, puzzle._open_squares):
            job = shared_job(subject)
            job.digest(), shard_of_each_unit(job, 3)
            [part_of(u.box(), 0) for u in job.units if isinstance(u, BoxUnit)]
    finally:
        sys.setprofile(before)
    ours = {name for name in called if name.startswith("nqueens.")}
    # These only pass the subject on, or give the efforts, which no file holds.
    assert {name for name in ours if "FROZEN" not in sys.modules[name].__doc__} <= {
        "nqueens._backends",
        "nqueens._puzzle",
        "nqueens._plans.choose",
        "nqueens._plans.effort",
    }
    assert "nqueens._plans.stored.lines" in ours


def test_the_workflow_and_the_local_run_call_the_same_scripts():
    root = SOURCE.parents[1]
    if not (workflow := root / ".github/workflows/checks.yml").exists():
        pytest.skip("the sdist has no workflows")
    matrix = re.search(r"script: \[(.*)\]", workflow.read_text("utf-8"))[1]
    run = (root / ".ci/run").read_text("utf-8")
    called = re.findall(r"for script in (.*);", run) + re.findall(
        r"bash .ci/(\w+)", run
    )
    assert set(matrix.split(", ")) == set(" ".join(called).split())
