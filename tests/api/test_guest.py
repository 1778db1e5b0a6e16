"""The package inside other people's programs."""

import ast
import subprocess
import sys
from pathlib import Path

import processes
import pytest

import nqueens


@pytest.mark.slow
def test_a_bar_leaves_no_trace():
    out = processes.python("""
        import multiprocessing, threading, nqueens
        from tqdm import auto, std
        before = dict(vars(std.tqdm)), dict(vars(auto.tqdm))
        nqueens.count(8, progress=True)
        multiprocessing.set_start_method("spawn")
        print(before == (vars(std.tqdm), vars(auto.tqdm)), threading.active_count())
    """)
    assert out == "True 1\n"


@pytest.mark.slow
def test_tqdms_variables_cannot_break_the_bar(monkeypatch):
    for name in "ASCII", "FILE", "WRITE_BYTES", "LOCK_ARGS":
        monkeypatch.setenv(f"TQDM_{name}", "1")
    program = "import nqueens; print(nqueens.count(8, progress=True))"
    assert processes.python(program) == "92\n"


def test_a_bar_with_no_stderr(monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert nqueens.count(8, progress=True) == 92
    assert len(nqueens.sample(8, 2, progress=True)) == 2


def test_every_module_is_named_by_an_import_statement():
    """A tool such as PyInstaller finds no others."""
    root, named = Path(nqueens.__file__).parent, set()
    for path in root.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                named |= {name.name for name in node.names}
            elif isinstance(node, ast.ImportFrom):
                named |= {node.module, *(f"{node.module}.{n.name}" for n in node.names)}
    paths = [
        p.relative_to(root.parent) for p in root.rglob("*.py") if "__" not in p.stem
    ]
    assert {".".join(path.with_suffix("").parts) for path in paths} <= named


@pytest.mark.slow
def test_a_subinterpreter_is_told_the_true_cause():
    module = "_interpreters" if sys.version_info >= (3, 13) else "_xxsubinterpreters"
    pytest.importorskip(module)
    out = processes.python(f"""
        import sys, nqueens, {module} as interpreters
        interpreters.run_string(child := interpreters.create(), f'''if True:
            import sys, warnings
            sys.path[:] = {{sys.path!r}}
            import nqueens
            with warnings.catch_warnings(record=True) as caught:
                print(nqueens.count(8), caught[0].message, flush=True)
                print(nqueens.count(12, threads=2), flush=True)
        ''')
        interpreters.destroy(child)
    """)
    assert out.startswith("92 ")
    assert "one interpreter only" in out
    assert "reinstall" not in out
    assert out.endswith("\n14200\n")  # although it may allow no threads, or no daemons


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "threads"), [([], 37), (["-X", "cpu_count=41"], 41)], ids=str
)
def test_the_default_threads_follow_pythons_own_settings(monkeypatch, flags, threads):
    monkeypatch.setenv("PYTHON_CPU_COUNT", "37")
    out = subprocess.check_output([sys.executable, *flags, "-m", "nqueens", "info"])
    assert out.split()[-1] == b"%d" % threads
