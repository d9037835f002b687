"""What only Windows, or Wine, can show. Other tests imitate these cases on every system."""

import subprocess
import sys

import pytest

from wartui_engine.errors import InputError
from wartui_engine.files import write_atomically
from wartui_engine.platforms import command_line
from wartui_engine.war.saves.run_files import in_use

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="this is not Windows")

WARTUI = (sys.executable, "-m", "wartui")
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_suits_survive_a_pipe():
    assert "♠".encode() in subprocess.run([*WARTUI, "play", "--seed", "7"], **PIPES).stdout


def test_a_closed_pipe_ends_the_command_quietly():
    with subprocess.Popen([*WARTUI, "play", "--seed", "7", "--json"], **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_cmd_reads_a_printed_command_back(monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")
    words = ["A K 10", "", "1,2", "rounds>=9", "a|b&c", "0.1%", "it's $5", "C:\\my runs\\"]
    line = command_line([sys.executable, "-c", "import sys; print(sys.argv[1:])", *words])
    assert subprocess.run(line, shell=True, text=True, **PIPES).stdout.strip() == str(words)


def test_a_file_is_saved_while_it_is_being_read(tmp_path):
    path = tmp_path / "run.json"
    path.write_text("the old text")
    with path.open():
        write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["new"]


def test_a_locked_file_gets_the_right_advice(tmp_path):
    import _winapi

    path = tmp_path / "run.csv"
    path.write_text("old")
    unshared = _winapi.CreateFile(
        str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    with pytest.raises(InputError, match="another program has it open"):
        write_atomically(path, "new")
    _winapi.CloseHandle(unshared)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_run_is_in_use_until_its_process_is_killed(tmp_path):
    path = tmp_path / "run.json"
    command = [*WARTUI, "simulate", "--games", "1e12", "--save", path]
    with subprocess.Popen(command, **PIPES) as process:
        while not in_use(path):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
        process.kill()
    assert path.exists()
    assert not in_use(path)
