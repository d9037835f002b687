import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from wartui_engine.errors import InputError
from wartui_engine.files import AlreadyExistsError, create, write_atomically


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.mark.skipif(sys.platform == "win32", reason="links and permissions differ on Windows")
def test_replacing_keeps_the_link_and_the_permissions(tmp_path):
    target, link = tmp_path / "run.json", tmp_path / "latest.json"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    write_atomically(link, "new ♠\r\n")
    assert link.is_symlink()
    assert target.read_bytes() == "new ♠\r\n".encode()
    assert target.stat().st_mode & 0o777 == 0o600
    assert sorted(tmp_path.iterdir()) == [link, target]


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, full_disk):
    path = tmp_path / "run.json"
    path.write_text("old")
    with pytest.raises(InputError, match=r"run.json: no space left on device\. Free some space"):
        write_atomically(path, "new")
    with pytest.raises(InputError, match="no space"):
        create(tmp_path / "other.json", "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_creating_never_overwrites(tmp_path):
    path = tmp_path / "game.txt"
    create(path, "first")
    with pytest.raises(AlreadyExistsError):
        create(path, "second")
    assert path.read_text() == "first"


@pytest.mark.parametrize("write", [create, write_atomically])
def test_a_bad_place_is_named(tmp_path, write):
    with pytest.raises(InputError, match="Create its folder"):
        write(tmp_path / "missing" / "game.txt", "")
    with pytest.raises(InputError, match="Add a file name"):
        write(tmp_path, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pipes among its files")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, "text")
    assert os.read(reader, 10) == b"text"
    os.close(reader)


@pytest.mark.parametrize("write", [create, write_atomically])
@pytest.mark.parametrize("contents", [b"\x89PNG\xc3\xa9", [b"\x89PNG", "é"]])
def test_bytes_are_written_as_they_are(tmp_path, write, contents):
    write(tmp_path / "chart.png", contents)
    assert (tmp_path / "chart.png").read_bytes() == b"\x89PNG\xc3\xa9"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
@pytest.mark.parametrize("write", [create, write_atomically])
def test_the_folder_is_synced_once_the_file_has_its_name(tmp_path, monkeypatch, write):
    path, synced = tmp_path / "run.json", []

    def note(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    write(path, "text")
    assert [is_folder for is_folder, _ in synced] == [False, True]
    assert synced[-1] == (True, True)


@pytest.fixture
def held_open(tmp_path, monkeypatch):
    """A file that cannot be replaced, as on Windows while a program is reading it."""

    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "replace", refuse)
    (tmp_path / "run.json").write_text("the old text")
    return tmp_path / "run.json"


def test_a_file_that_another_program_is_reading_is_still_saved(held_open):
    write_atomically(held_open, "new")
    assert [path.read_text() for path in held_open.parent.iterdir()] == ["new"]


def test_a_file_that_another_program_has_locked_gets_the_right_advice(held_open, monkeypatch):
    open_path = Path.open

    def open_unless_locked(path, mode="r", *others, **options):
        if mode == "r+b":
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_path(path, mode, *others, **options)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    with pytest.raises(InputError, match="another program has it open"):
        write_atomically(held_open, "new")
    assert [path.read_text() for path in held_open.parent.iterdir()] == ["the old text"]
