"""The workflow on GitHub checks what `.ci/run` does."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_workflow_and_the_local_run_call_the_same_scripts():
    if not (workflow := ROOT / ".github/workflows/checks.yml").exists():
        pytest.skip("the sdist has no workflows")
    matrix = re.search(r"script: \[(.*)\]", workflow.read_text("utf-8"))[1]
    run = (ROOT / ".ci/run").read_text("utf-8")
    called = re.findall(r"for script in (.*);", run) + re.findall(
        r"bash .ci/(\w+)", run
    )
    assert set(matrix.split(", ")) == set(" ".join(called).split())
