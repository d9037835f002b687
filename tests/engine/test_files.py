import errno
import os

import pytest

from wartui_engine.errors import InputError
from wartui_engine.files import AlreadyExistsError, create, write_atomically


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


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


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, "text")
    assert os.read(reader, 10) == b"text"
    os.close(reader)
