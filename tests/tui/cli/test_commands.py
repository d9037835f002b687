import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from importlib import import_module

import pytest

from tests.tui.terminals import PATIENCE_SECONDS
from wartui.cli import run
from wartui.cli.commands import COMMANDS, parser
from wartui.cli.output import print_table, run_job
from wartui_engine.jobs import CancelledError

WARTUI = [sys.executable, "-m", "wartui"]


@pytest.mark.parametrize(
    ("command_line", "words"),
    [
        ("", "use wartui play"),
        ("simulat", "Did you mean simulate?"),
        ("--face-down 3 simulate", "Put the command first: wartui simulate --face-down 3"),
        ("--pane stop", '"step"'),
        ("--gam 3", "--game"),
        ("--game -3", "whole number"),
        ("--face-down 99", "0 to 25"),
        ("--resume run.json --seed 1", "its own set-up"),
        ("completion", "wartui completion --help"),
    ],
)
def test_bad_input_is_one_line_and_exit_code_2(command_line, words, capsys):
    assert run(command_line.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert len(printed.err.splitlines()) == 1
    assert words in printed.err


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_parse(name, capsys):
    assert run([name, "--help"]) == 0
    printed = capsys.readouterr().out
    for example in import_module(f"wartui.cli.{name}").EXAMPLES:
        assert example in printed
        command_line = example.partition("  ")[0].partition(" >")[0].rpartition("wartui ")[2]
        parser(name).parse_args(shlex.split(command_line, comments=True), exit_on_error=False)


@pytest.mark.parametrize("arguments", [["--help"], *([name, "--help"] for name in COMMANDS)])
def test_help_imports_nothing_heavy(arguments):
    script = f"import sys, wartui.cli; wartui.cli.run({arguments}); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert not {"numba", "numpy", "plotext", "textual"} & set(printed.splitlines()[-1].split())


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out.startswith("wartui 0.")


def test_bash_completes_commands_and_choices(capsys):
    run(["completion", "bash"])
    script = capsys.readouterr().out

    def offered(*words):
        ask = f"COMP_WORDS=(wartui {' '.join(words)}); COMP_CWORD={len(words)}; _wartui"
        shell = f'{script}\n{ask}; echo "${{COMPREPLY[@]}}"'
        return subprocess.check_output(["bash", "-c", shell], text=True).split()

    assert offered("sim") == ["simulate"]
    assert offered("--marker", "bl") == ["block"]


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*WARTUI, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_ctrl_c_returns_the_result_so_far():
    def count(job):
        job.report(0.0)
        os.kill(os.getpid(), signal.SIGINT)
        while not job.cancelled:
            time.sleep(0.01)
        return "so far"

    assert run_job(count) == "so far"


def test_ctrl_c_may_break_in_at_any_line(monkeypatch):
    monkeypatch.setattr("wartui.cli.output._REDRAW_SECONDS", 0.001)

    def count(job):
        job.report(0.0)
        while not job.cancelled:
            time.sleep(0.001)
        return "so far"

    def run_until_step(step, results):
        steps = iter(range(step, -1, -1))

        def trace(*_):
            if not next(steps):
                raise KeyboardInterrupt  # This also ends the tracing.
            return trace

        def start_tracing(job):
            sys.settrace(trace if job.fraction is not None else None)
            return ""

        results.append(run_job(count, start_tracing))

    for step in range(150):
        results = []
        waiter = threading.Thread(target=run_until_step, args=(step, results), daemon=True)
        waiter.start()
        waiter.join(PATIENCE_SECONDS)
        assert results == ["so far"], step


def test_a_signal_whose_exception_was_dropped_still_ends_the_work():
    def count(job):
        while not job.cancelled:
            time.sleep(0.01)
        return "so far"

    assert run_job(count, signals=[signal.SIGINT]) == "so far"


def test_ctrl_c_does_not_wait_for_the_compiler():
    compiled = threading.Event()

    def compile_kernel(job):
        os.kill(os.getpid(), signal.SIGINT)
        compiled.wait(PATIENCE_SECONDS)

    with pytest.raises(CancelledError):
        run_job(compile_kernel)
    compiled.set()


def test_tables_align(capsys):
    print_table([("A", 809), ("draw", 0)], header=("Outcome", "Games"))
    assert capsys.readouterr().out == "Outcome  Games\nA          809\ndraw         0\n"
