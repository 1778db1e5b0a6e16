"""Running the user's own programs, for `--rival` and `--rival-command`."""

import sys
import textwrap

import processes
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporting.timing import children, rival_process, rivals
from reporting.timing.rivals import CommandRival, FunctionRival, RivalError, last_number


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a rival's file into the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NQUEENS_RIVAL_SECONDS", str(processes.PATIENCE))
    return lambda source, name="ada.py": (tmp_path / name).write_text(
        textwrap.dedent(source)
    )


def fault_of(rival):
    with pytest.raises(RivalError) as caught:
        rival.take_turn(0)
    return caught.value.kind, caught.value.detail


def command(more=""):
    return CommandRival(f"{rivals._join([sys.executable, 'ada.py'])} {more}", 8, 92)


@pytest.mark.slow
def test_no_result_carries_over_between_calls(write, tmp_path):
    write("from helper import count")
    write(
        """
        import functools

        @functools.cache
        def count(n):
            with open("log", "a") as log:
                log.write(f"{n} ")
            return 92
        """,
        "helper.py",
    )
    rival = FunctionRival("ada:count", 8, 92)
    for _ in range(3):
        rival.take_turn(0)
    assert (tmp_path / "log").read_text() == "8 8 8 "


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["Solution.total", "Solution.cached", "Solution.default", "instance.total"]
    + [f"NeedsArguments.{name}" for name in ("static", "of_class", "no_self")],
)
def test_a_method_is_a_rival(write, name):
    write(
        """
        import functools

        class Solution:
            def __init__(self): self.extra = 84
            def total(this, n: Optional[int]): return n + this.extra
            def default(self, n=4): return n + self.extra
            cached = functools.cache(total)

        class NeedsArguments:
            def __init__(self, size): pass
            @staticmethod
            def static(n): return n + 84
            @classmethod
            def of_class(cls, n): return n + 84
            def no_self(n): return n + 84

        instance = Solution()
        """
    )
    fault = fault_of(FunctionRival(f"ada:{name}", 8, 0))
    assert fault == ("wrong", "gave 92, not 0")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("def count(n): return '92'", ("wrong", "gave '92', not 92")),
        ("def count(n): raise KeyError(n)", ("raised", "KeyError: 8")),
        ("import os\ndef count(n): os._exit(7)", ("crashed", "exit status 7")),
        ("import os; os._exit(0)", ("would not import", "exit status 0")),
        ("count = 92", ("would not import", "TypeError: count is not a function")),
    ],
)
def test_a_function_that_fails_says_how(write, source, fault):
    write(source)
    assert fault_of(FunctionRival("ada:count", 8, 92)) == fault


@pytest.mark.slow
def test_a_function_that_waits_is_timed_by_the_wall_clock(write):
    write("import time\ndef count(n): return time.sleep(0.05) or 92")
    assert FunctionRival("ada:count", 8, 92).take_turn(0).by_wall_clock


def test_a_system_that_counts_no_sleeps_gets_the_wall_clock(monkeypatch):
    monkeypatch.setattr(rival_process, "_waits_so_far", lambda: 7)
    assert rival_process.judge(lambda: (92, 1.0, 1.0), 92)["slept"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        ("print('Found', int(input('N (4 to 14)? ')) + 84, 'solutions.')", ""),
        ("import sys; print(sys.stdin.read() or int(sys.argv[1][2:]) + 84)", "-n{n}"),
        ("import sys; print(92 * (sys.argv[1:] == ['>', 'x', '$A']))", "> x $A"),
        ("print('. Q . 1\\n' * 10**5, 92)", ""),
        ("import sys; print(92); print('took 3 s', file=sys.stderr)", ""),
    ],
)
def test_a_program_is_a_rival(write, source, arguments):
    write(source)
    assert command(arguments).take_turn(0).by_wall_clock


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("print('92 in 0.5 s')", ("wrong", "the last number printed was 0.5, not 92")),
        ("print('none')", ("wrong", "printed no number to stdout")),
        ("print(92); raise SystemExit('no')", ("crashed", "exit status 1, after no")),
    ],
)
def test_a_program_that_fails_says_how(write, source, fault):
    write(source)
    assert fault_of(command()) == fault


@pytest.mark.slow
@pytest.mark.parametrize("kind", [FunctionRival, CommandRival])
def test_ours_is_not_mistaken_for_a_users_file_of_the_same_name(write, kind):
    write("def count(n): return 0", "nqueens.py")
    assert kind.ours(8, 92).take_turn(0).seconds > 0
    assert fault_of(kind.ours(8, 91))[0] == "wrong"


def test_a_program_that_is_missing_would_not_start(write):
    assert fault_of(CommandRival("./absent {n}", 8, 92))[0] == "would not start"


@pytest.mark.slow
def test_a_program_that_prints_for_ever_times_out(write, monkeypatch):
    pytest.importorskip("psutil")
    write("while True: print(92)")
    monkeypatch.setenv("NQUEENS_RIVAL_SECONDS", "0.5")
    assert fault_of(command()) == ("timed out", "no answer in 0.5 s")


@pytest.mark.slow
def test_a_program_that_is_interrupted_leaves_no_process(write):
    psutil = pytest.importorskip("psutil")
    write(
        """
        import subprocess, sys
        sleeper = [sys.executable, "-c", "import time; time.sleep(300)"]
        child = subprocess.Popen(sleeper, start_new_session=True)
        print(child.pid, flush=True)
        child.wait()
        """
    )
    started = []

    def interrupt(output):
        if output.endswith(b"\n"):
            started.append(psutil.Process(int(output)))
            raise KeyboardInterrupt

    def has_ended():
        try:
            return started[0].status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    with pytest.raises(KeyboardInterrupt):
        children.run(
            [sys.executable, "ada.py"],
            limit_seconds=processes.PATIENCE,
            is_ready=interrupt,
        )
    processes.wait_until(has_ended)


@given(
    st.integers(0, 10**12),
    st.sampled_from(["{}", "{:,}", "{}.0", "\x1b[1;32m{}\x1b[0m"]),
    st.sampled_from(["", "Enter N: ", "N = 8\r\n", "Q(8)=", "8-queens-", "8, "]),
    st.sampled_from(["", "\n", "\r\n", ".", " solutions!\n", ", done"]),
)
def test_the_answer_is_found_however_it_is_dressed(total, form, before, after):
    assert float(last_number(before + form.format(total) + after)) == total


@pytest.mark.parametrize(("output", "value"), [("-92", -92), ("1e+92", 1e92)])
def test_part_of_a_number_is_not_the_answer(output, value):
    assert float(last_number(output)) == value


@pytest.mark.parametrize("text", ["10s", "0", "-1", "nan", "inf", "2,5"])
def test_a_malformed_time_limit_is_refused(text, monkeypatch):
    monkeypatch.setenv("NQUEENS_RIVAL_SECONDS", text)
    with pytest.raises(ValueError, match=f"NQUEENS_RIVAL_SECONDS must .* not '{text}'"):
        rivals.check([], [])
