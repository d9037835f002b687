"""The program as a process: signals, a real OpenSSH link, and tmux."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.tui.terminals import (
    PATIENCE_SECONDS,
    SSHD,
    WARTUI,
    SshServer,
    Terminal,
    is_running,
    is_stopped,
    let_work,
    wait_for,
)
from wartui_engine.war.saves.run_format import read_run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests read /proc")

FOOTER = "q quit"
ENDLESS_RUN = ["--pane", "simulate", "--seed", "7", "--games", "1e12"]
PLAYING = r"(?s)Running.*\d[kM]? games/s"


def saved_games():
    """The games in the one saved run, or 0 while there is none."""
    paths = list(Path(os.environ["XDG_STATE_HOME"]).rglob("*.json"))
    assert len(paths) <= 1
    return read_run(paths[0]).run.tally.games if paths else 0


@pytest.fixture(scope="module")
def ssh(tmp_path_factory):
    if not (SSHD and shutil.which("ssh")):
        pytest.skip("OpenSSH's server and client are not installed")
    if os.geteuid() == 0 and not Path("/run/sshd").is_dir():
        pytest.skip("run by root, sshd needs the folder /run/sshd, which .ci/run creates")
    with SshServer(tmp_path_factory.mktemp("ssh")).running() as server:
        yield server


@pytest.fixture
def tmux(tmp_path):
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")

    def ask(*arguments):
        command = ["tmux", "-u", "-S", tmp_path / "tmux", "-f", os.devnull, *arguments]
        return subprocess.check_output(command, text=True)

    yield ask
    ask("kill-server")


@pytest.mark.parametrize(
    ("ending", "code"),
    [("q", 0), ("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129), (signal.SIGINT, 130)],
)
def test_the_terminal_is_restored_on_every_exit(ending, code):
    with Terminal(WARTUI) as terminal:
        terminal.expect(FOOTER)
        assert not terminal.restored
        if isinstance(ending, str):
            terminal.press(ending)
        else:
            terminal.process.send_signal(ending)
        assert terminal.exit_code() == code
        assert terminal.restored
        assert "Traceback" not in terminal.text


def test_an_idle_app_sends_nothing_and_still_hears_a_lone_escape():
    with Terminal([*WARTUI, "--pane", "solve"]) as terminal:
        terminal.expect(FOOTER)
        terminal.press(":")
        terminal.expect("Search for commands")
        wait_for(lambda: not terminal.read_for(1))
        terminal.press("\x1b")
        terminal.expect(lambda screen: "Search for commands" not in screen)


def test_a_suspended_app_gives_the_terminal_back_and_takes_it_again():
    with Terminal([*WARTUI, "--seed", "7"]) as terminal:
        terminal.expect(FOOTER)
        terminal.process.send_signal(signal.SIGTSTP)
        wait_for(lambda: terminal.read_for(0.02) == b"" and is_stopped(terminal.process.pid))
        terminal.read_until_quiet(0)
        assert terminal.restored
        terminal.process.send_signal(signal.SIGCONT)
        wait_for(lambda: not terminal.has_its_modes)
        terminal.press("j")
        terminal.expect("Round 1 ")
        terminal.press("q")
        assert terminal.exit_code() == 0
        assert terminal.restored


def test_an_app_stopped_without_warning_still_restores_the_terminal():
    with Terminal([*WARTUI, "--seed", "7"]) as terminal:
        terminal.expect(FOOTER)
        terminal.read_until_quiet()
        terminal.process.send_signal(signal.SIGSTOP)
        wait_for(lambda: is_stopped(terminal.process.pid))
        terminal.clear()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.expect(FOOTER)
        terminal.press("q")
        assert terminal.exit_code() == 0
        assert terminal.restored


def test_ctrl_z_returns_to_the_shell_where_bg_fg_and_kill_all_work(tmp_path):
    def suspend():
        terminal.expect(FOOTER)
        terminal.clear()
        terminal.press("\x1a")
        wait_for(lambda: terminal.read_for(0.02) == b"" and "Stopped" in terminal.text)
        terminal.clear()

    # The outer `sh` stands for a launcher, which has to stop too.
    script = f"echo $$ > {tmp_path}/pid; exec {shlex.join(WARTUI)} --seed 7"
    launcher = f"sh -c {shlex.quote(script)}; exit $?"
    with Terminal(["bash", "--norc", "--noediting", "-i"], HISTFILE="") as terminal:
        terminal.press(f"sh -c {shlex.quote(launcher)}\n")
        suspend()
        pid = int((tmp_path / "pid").read_text())
        assert terminal.has_its_modes
        terminal.press("bg\n")
        wait_for(lambda: not is_stopped(pid))
        assert b"\x1b[?1049h" not in terminal.read_for(0.5)
        terminal.press("fg\n")
        suspend()
        terminal.press("kill %1\n")
        wait_for(lambda: not is_running(pid))
        assert terminal.has_its_modes


def test_with_no_shell_ctrl_z_does_not_strand_the_user():
    with Terminal(WARTUI) as terminal:
        terminal.expect(FOOTER)
        terminal.press("\x1a")
        terminal.expect("no shell to go back to")


def test_a_latin_1_terminal_gets_lookalikes_and_may_send_its_own_letters():
    with Terminal([*WARTUI, "--seed", "7"], PYTHONIOENCODING="latin-1") as terminal:
        terminal.expect(FOOTER)
        terminal.press("ü".encode("latin-1"))
        terminal.read_for(0.3)
        terminal.press("j")
        terminal.expect("Round 1 ")
        assert "\\u" not in terminal.text
        assert "+---" in terminal.screen
        assert {len(row) for row in terminal.screen.splitlines()} == {80}


def test_the_keypad_of_the_kitty_protocol_acts_as_the_ordinary_keys():
    with Terminal(WARTUI) as terminal:
        terminal.expect(FOOTER)
        # With Num Lock on: 7, point, divide, times, minus, plus, equals and separator.
        keypad = (57406, 57409, 57410, 57411, 57412, 57413, 57415, 57416)
        terminal.press(":" + "".join(f"\x1b[{code};129u" for code in keypad))
        terminal.expect(re.escape("7./*-+=,"))


def test_an_empty_no_color_leaves_the_colours_on():
    with Terminal(WARTUI, NO_COLOR="") as terminal:
        terminal.expect(FOOTER)
        assert b"38;2;" in terminal.output


def test_keys_typed_before_the_first_paint_are_not_lost():
    with Terminal([*WARTUI, "--seed", "7"]) as terminal:
        terminal.press("jjj")
        terminal.expect("Round 3 ")


def test_a_lost_terminal_ends_the_app_even_without_sighup():
    # The signal goes to the shell, which ignores it.
    with Terminal(["sh", "-c", f"trap '' HUP; {shlex.join(WARTUI)}; exit $?"]) as terminal:
        terminal.expect(FOOTER)
        terminal.hang_up()
        assert terminal.exit_code() == 129


@pytest.mark.parametrize("options", ["--view nonsense", "--pane step --position AB?"])
def test_a_bad_option_is_refused_before_the_screen_is_taken(options):
    with Terminal([*WARTUI, *options.split()]) as terminal:
        assert terminal.exit_code() == 2
        assert terminal.output.startswith(b"wartui: ")
        assert terminal.output.count(b"\n") == 1


def test_hands_can_be_piped_in():
    pipeline = f"echo '1 3 5 | 2 4' | {shlex.join(WARTUI)} --file -"
    with Terminal(["sh", "-c", pipeline]) as terminal:
        terminal.expect(FOOTER)
        terminal.press("q")
        assert terminal.exit_code() == 0


@pytest.mark.parametrize(
    ("variables", "allowed"),
    [
        ({"TERM": "linux", "COLORTERM": ""}, {*range(38), *range(39, 48), 49, *range(90, 108)}),
        ({"NO_COLOR": "1"}, {*range(30), 39, 49}),
    ],
)
def test_only_the_colours_of_the_terminal_are_used(variables, allowed):
    with Terminal(WARTUI, **variables) as terminal:
        terminal.expect(FOOTER)
        terminal.press("3T?")
        terminal.expect("Help")
        styles = re.findall(rb"\x1b\[([\d;]+)m", terminal.output)
    assert {int(code) for style in styles for code in style.split(b";")} <= allowed


def test_over_ssh_an_idle_app_is_silent_and_copies_to_the_near_clipboard(ssh):
    with Terminal(ssh.command(["--seed", "7"])) as terminal:
        terminal.expect(FOOTER)
        terminal.read_until_quiet(1)
        terminal.press(":")
        terminal.expect("Search for commands")
        terminal.read_until_quiet(1)
        terminal.press("\x1b")
        terminal.expect(lambda screen: "Search for commands" not in screen)
        terminal.press("y")
        terminal.expect("Copied")
        assert b"\x1b]52;c;" in terminal.output
        terminal.press("q")
        assert terminal.exit_code() == 0
        assert terminal.restored


def test_a_dropped_link_leaves_no_process_and_the_run_is_offered_again(ssh):
    with Terminal(ssh.command(ENDLESS_RUN)) as terminal:
        terminal.expect(PLAYING)
        terminal.process.kill()
        wait_for(lambda: not is_running(ssh.pid))
    games = saved_games()
    assert games > 0
    with Terminal(ssh.command()) as terminal:
        terminal.expect("R resume .* seed 7")
        terminal.press("R")
        terminal.expect(PLAYING)
        let_work(ssh.pid, 0.5)
        terminal.press("q")
        assert terminal.exit_code() == 0
    assert saved_games() > games


def test_a_stalled_terminal_stops_neither_the_run_nor_its_saving():
    with Terminal([*WARTUI, *ENDLESS_RUN], (200, 60)) as terminal:
        terminal.expect(PLAYING)
        # Each change of theme repaints everything, which soon fills every buffer on the way.
        for _ in range(20):
            terminal.press("T")
            time.sleep(0.1)
        games = saved_games()
        wait_for(lambda: saved_games() > games, pause=0.2)
        games = saved_games()
        let_work(terminal.process.pid, 0.5)
        terminal.process.terminate()
        assert terminal.process.wait(PATIENCE_SECONDS) == 143
        assert saved_games() > games
        assert terminal.has_its_modes


def test_ssh_without_a_terminal_says_what_to_do(ssh):
    ended = subprocess.run(ssh.command(terminal=False), input="", capture_output=True, text=True)
    assert ended.returncode == 2
    assert "add -t" in ended.stderr


def test_in_tmux_the_app_survives_a_tiny_window_and_gives_the_shell_back(tmux):
    def screen():
        return tmux("capture-pane", "-p")

    tmux("new-session", "-d", "-x", "80", "-y", "24", "sh")
    tmux(
        "send-keys", f"echo before; COLUMNS=80 {shlex.join(WARTUI)} --seed 7; echo code $?", "Enter"
    )
    for key in "123":
        wait_for(lambda: FOOTER in screen())
        tmux("send-keys", key)
        tmux("resize-window", "-x", "20", "-y", "5")
        wait_for(lambda: "too small" in screen())
        tmux("resize-window", "-x", "200", "-y", "60")
        wait_for(lambda: FOOTER in screen().splitlines()[-1] and "too small" not in screen())
    tmux("send-keys", "q")
    wait_for(lambda: "code 0" in screen())
    assert "before" in screen()
    assert tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}") == "0 1 0\n"
