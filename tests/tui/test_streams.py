"""The commands, when their standard streams are not what a terminal would give them."""

import errno
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from wartui import cli
from wartui.cli import commands
from wartui.text.lookalikes import lookalike

WARTUI = (sys.executable, "-m", "wartui")
PLAY = ("play", "--a", "A♠ K♥", "--b", "2♣ 3♦")
needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


def in_shell(arguments, redirection):
    line = f"{shlex.join([*WARTUI, *arguments])} {redirection}"
    return subprocess.run(["sh", "-c", line], capture_output=True, text=True)


@needs_dev_full
@pytest.mark.parametrize("arguments", [PLAY, ["--help"]], ids=["play", "help"])
@pytest.mark.parametrize(
    ("redirection", "cause"),
    [("> /dev/full", "no space left on device"), (">&-", "bad file descriptor")],
)
def test_output_that_cannot_be_written_is_an_error_of_one_line(arguments, redirection, cause):
    ended = in_shell(arguments, redirection)
    assert (ended.returncode, ended.stderr) == (1, f"wartui: Cannot write the output: {cause}.\n")


@needs_dev_full
@pytest.mark.parametrize("redirection", ["2>&-", "2> /dev/full", "<&- 2>&-"])
def test_a_lost_standard_error_changes_neither_results_nor_exit_codes(redirection):
    played, refused = in_shell(PLAY, redirection), in_shell(["play", "--a", "?"], redirection)
    assert (played.returncode, refused.returncode, refused.stdout) == (0, 2, "")
    assert "A♠" in played.stdout


@needs_dev_full
@pytest.mark.parametrize("arguments", [[], ["play", "--file", "-"]], ids=["app", "file"])
def test_closed_standard_input_is_an_error_of_one_line(arguments):
    ended = in_shell(arguments, "<&-")
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*WARTUI, *PLAY], env=environment)
    assert "A♠".encode() in printed
    assert b"\r" not in printed


@pytest.mark.parametrize(
    ("system", "error", "code", "message"),
    [
        ("win32", OSError(errno.EINVAL, "Invalid argument"), 141, ""),
        ("linux", OSError(errno.EIO, "I/O error", "a.json"), 1, "wartui: a.json: i/o error.\n"),
        ("linux", MemoryError(), 1, "wartui: Out of memory."),
    ],
)
def test_failures_of_the_system_give_no_traceback(
    monkeypatch, capsys, system, error, code, message
):
    def fail(_arguments):
        raise error

    monkeypatch.setattr(commands, "carry_out", fail)
    monkeypatch.setattr(sys, "platform", system)
    assert cli.run([]) == code
    said = capsys.readouterr().err
    assert said.startswith(message)
    assert bool(said) == bool(message)


def test_lookalikes_are_ascii_of_the_same_width():
    shown = "10♠ ╭─╮ ▇▁ ⣀ é² 日本 …"
    plain = "".join(each if each.isascii() else lookalike(each) for each in shown)
    assert plain == "10s +-+ #_ . e2 ???? ."
    assert len(plain) == cell_len(shown)
