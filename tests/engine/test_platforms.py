import shlex
import sys

import pytest

from wartui_engine import platforms
from wartui_engine.platforms import available_cores, command_line, folder_advice


def test_a_posix_shell_reads_the_words_back(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    words = ["wartui", "--a", "A K 10♠", "", "it's", "rounds>=9", "$HOME"]
    assert shlex.split(command_line(words)) == words


@pytest.mark.parametrize(
    ("word", "in_cmd", "in_powershell"),
    [
        ("--face-down=3", "--face-down=3", None),
        ("A K 10", '"A K 10"', None),
        ("", '""', None),
        ("1,2", '"1,2"', None),
        ("rounds>=9", '"rounds>=9"', None),
        ("it's", '"it\'s"', None),
        ("C:\\my runs\\", '"C:\\my runs\\\\"', None),
        ("Jo's $5.json", '"Jo\'s $5.json"', "'Jo''s $5.json'"),
    ],
)
def test_windows_shells_get_quotes_that_they_know(monkeypatch, word, in_cmd, in_powershell):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("PROMPT", "$P$G")
    assert command_line(["wartui", word]) == f"wartui {in_cmd}"
    monkeypatch.delenv("PROMPT")
    assert command_line(["wartui", word]) == f"wartui {in_powershell or in_cmd}"


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
def test_xdg_variables_are_named_only_where_they_are_the_custom(monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    assert ("XDG" in folder_advice("XDG_STATE_HOME")) == (system == "linux")


@pytest.mark.parametrize(
    ("groups", "files", "quotas"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, [2]),
        ("0::/", {"cpu.max": "max 100000"}, []),
        ("0::/a/b", {"a/b/cpu.max": "800000 100000", "a/cpu.max": "20000 100000"}, [8, 1]),
        (
            "5:memory:/x\n4:cpu,cpuacct:/docker/1f",
            {"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"},
            [3],
        ),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, []),
        (None, {}, []),
    ],
)
def test_a_containers_quota_is_found(tmp_path, groups, files, quotas):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert platforms._quotas(tmp_path) == quotas


def test_the_tightest_quota_limits_the_cores(monkeypatch):
    monkeypatch.setattr(platforms, "_quotas", lambda _root: [64, 1])
    assert available_cores() == 1
