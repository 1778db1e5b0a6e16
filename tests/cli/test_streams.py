"""The command line in a real process, with pipes, terminals and closed streams."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys

import processes
import pytest
from oracles import TOTALS

import nqueens
from nqueens._backends import choose

pytestmark = pytest.mark.slow
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def in_shell(command):
    script = ["sh", "-c", f'"$@" {command}', "sh", *processes.NQUEENS]
    done = subprocess.run(
        script, capture_output=True, text=True, timeout=processes.PATIENCE
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    "command", ["8", "8 --json", "list 4", "solve 3", "info", "--help", "check", "31"]
)
def test_lines_end_with_lf_alone(command):
    done = subprocess.run(
        [*processes.NQUEENS, *command.split()], input=b"2 4 1 3\n", capture_output=True
    )
    assert (done.stdout + done.stderr).endswith(b"\n")
    assert b"\r" not in done.stdout + done.stderr


@pytest.mark.parametrize("command", ["", "solve", "list"])
def test_a_pipe_closed_before_the_first_word_ends_it_quietly(command):
    with processes.start(*command.split(), stdin=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.write("8\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait(processes.PATIENCE)) == ("", 0)


@posix_only
@pytest.mark.parametrize(
    "stderr", ["2>&-", "2</dev/null"], ids=["closed", "unwritable"]
)
def test_results_need_no_stderr(stderr):
    assert in_shell(f"8 {stderr}") == (0, "92\n", "")
    assert in_shell(f"solve 3 {stderr}") == (1, "", "")
    assert in_shell(f"31 {stderr}") == (2, "", "")


@posix_only
@pytest.mark.parametrize("command", ["8", "30", "list 8", "info", "--help"])
def test_a_closed_stdout_is_refused_at_once(command):
    message = "nqueens: error: standard output is closed\n"
    assert in_shell(f"{command} >&-") == (2, "", message)


@posix_only
def test_a_shard_needs_no_streams(tmp_path):
    assert in_shell(f"8 --shard 1/1 --checkpoint '{tmp_path}/q' <&- >&- 2>&-")[0] == 0
    assert in_shell(f"merge '{tmp_path}/q'") == (0, "92\n", "")


def test_a_closed_pipe_ends_a_list_quietly():
    with processes.start("list", 20) as process:
        assert process.stdout.readline().startswith("* - ")
        process.stdout.close()
        assert (process.stderr.read(), process.wait(processes.PATIENCE)) == ("", 0)


def test_a_closed_pipe_does_not_hide_an_invalid_board(tmp_path):
    (path := tmp_path / "boards.txt").write_text("2 4 1 3\n" * 30_000 + "1 2 3 4\n")
    with processes.start("check", path) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(processes.PATIENCE)) == ("", 1)


def status_with_a_closed_pipe(*words):
    reading, writing = os.pipe()
    os.close(reading)
    with processes.start(*words, stdout=writing) as process:
        os.close(writing)
        assert process.stderr.read() == ""
        return process.wait(processes.PATIENCE)


@pytest.mark.parametrize(
    ("command", "status"),
    [("solve 3 --format grid", 1), ("--help", 0), ("bench", 0), ("sample 8 9999", 0)],
)
def test_a_closed_pipe_does_not_change_the_status(command, status):
    assert status_with_a_closed_pipe(*command.split()) == status


def test_a_closed_pipe_does_not_hide_a_wrong_unit(tmp_path, monkeypatch):
    monkeypatch.setattr(type(choose(None).counter()), "count_box", lambda *_: 1)
    nqueens.count(10, checkpoint=tmp_path / "bad.db")
    assert status_with_a_closed_pipe("verify", tmp_path / "bad.db", "--all") == 1


def test_another_broken_pipe_is_an_error(cli, monkeypatch):
    def fail(*_, **__):
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr(nqueens, "merge", fail)
    assert "Broken pipe" in cli("merge q.db").error()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["8", "list 8"])
def test_output_that_cannot_be_written_is_an_error(command):
    with (
        open("/dev/full", "w") as full,  # noqa: PTH123
        processes.start(*command.split(), stdout=full) as process,
    ):
        assert process.stderr.read() == f"nqueens: error: {os.strerror(errno.ENOSPC)}\n"
    assert process.returncode == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_prompt_and_a_progress_bar():
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    program = (
        "import nqueens._cli as c, nqueens._running.bar as b; b._DELAY_SECONDS = 0"
        "; c.main([])"
    )
    os.write(ours, b"17\n")
    done = subprocess.run(
        [sys.executable, "-c", program],
        stdin=theirs,
        stderr=theirs,
        stdout=subprocess.PIPE,
        timeout=processes.PATIENCE,
    )
    screen = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    assert done.stdout == b"%d\n" % TOTALS[17]
    assert re.search(r"Enter the number of queens: .*% \|.* elapsed, .* left", screen)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal")
def test_a_bare_check_says_that_it_is_reading():
    ours, theirs = os.openpty()
    os.write(ours, b"2 4 1 3\n\4\4")
    done = processes.run("check", stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert done.stdout == "valid\n"
    assert "reading boards from stdin" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("redirections", [">out", "<&- >out 2>err"])
def test_ctrl_c_at_a_terminal_saves_and_stops_a_shell_loop(tmp_path, redirections):
    import fcntl
    import termios

    def take_the_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        fcntl.ioctl(0, termios.TIOCSCTTY)

    if not shutil.which("bash"):
        pytest.skip("needs bash, which goes by how its child ended")
    ours, theirs = os.openpty()
    loop = f'for n in 24 8; do "$@" $n --checkpoint $n.db {redirections}; done'
    with subprocess.Popen(
        ["bash", "-c", loop, "bash", *processes.NQUEENS],
        **dict.fromkeys(["stdin", "stdout", "stderr"], theirs),
        cwd=tmp_path,
        start_new_session=True,
        preexec_fn=take_the_terminal,
    ) as shell:
        processes.wait_until((tmp_path / "24.db").exists)
        os.write(ours, b"\3")
        assert shell.wait(processes.PATIENCE) == -signal.SIGINT
    os.close(ours)
    os.close(theirs)
    assert not (tmp_path / "8.db").exists()
    assert processes.run("status", tmp_path / "24.db").returncode == 0
