"""No check is forgotten, either by the local runs or by the workflow on GitHub."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(
    not (ROOT / ".github").exists(), reason="the sdist has no scripts or workflows"
)


def called_by(name):
    text = (ROOT / ".ci" / name).read_text("utf-8")
    calls = re.findall(r"(?m)^(?:run_scripts |bash \.ci/)([\w ]+)", text)
    return set(" ".join(calls).split())


def test_every_script_is_called():
    files = [path for path in (ROOT / ".ci").iterdir() if path.is_file()]
    scripts = {path.name for path in files if not path.suffix} - {"run", "release"}
    assert scripts == called_by("run") | called_by("release") | called_by("pythons")


def test_the_workflow_runs_every_script_but_those_that_imitate_its_other_systems():
    workflow = (ROOT / ".github/workflows/checks.yml").read_text("utf-8")
    jobs = re.search(r"script: \[(.*)\]", workflow)[1].split(", ")
    assert set(jobs) == {"run"} | called_by("release") - {"macos", "windows"}
