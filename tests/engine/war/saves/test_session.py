import os
import stat
from dataclasses import replace

import pytest

from tests.disks import full_disk, temporary_folder
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.war.runs.run import Run, simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves import run_files
from wartui_engine.war.saves.run_files import in_use
from wartui_engine.war.saves.run_folders import (
    fresh_path,
    idle_entries,
    state_folder,
)
from wartui_engine.war.saves.run_format import SavedRun, read_run, run_text
from wartui_engine.war.saves.session import Autosave, Session
from wartui_engine.war.setup import Setup


@pytest.fixture(autouse=True)
def spares():
    with temporary_folder() as folder:
        yield folder


def played(games, seed=7):
    return SavedRun(simulate(Setup(), seed, Stop(games)), Stop())


def test_each_run_has_a_file_of_its_own_even_with_the_same_seed():
    first, second = Autosave(), Autosave()
    first.save(played(100))
    second.save(played(10))
    assert first.path.parent == second.path.parent == state_folder()
    assert [read_run(each.path).run.tally.games for each in (first, second)] == [100, 10]


def test_a_run_is_not_offered_to_others_until_it_is_closed():
    autosave = Autosave()
    for games in (10, 20):
        autosave.save(played(games))
        assert in_use(autosave.path)
        assert idle_entries(state_folder()) == []
    autosave.close()
    assert [entry.path for entry in idle_entries(state_folder())] == [autosave.path]


def test_saves_are_spaced_out():
    autosave = Autosave()
    assert autosave.due
    autosave.save(played(10))
    assert not autosave.due


def test_of_two_instances_on_one_file_the_one_behind_costs_nothing(tmp_path):
    ahead, behind = Autosave(tmp_path / "run"), Autosave(tmp_path / "run")
    for autosave, games, kept in [
        (behind, 10, 10),
        (ahead, 50, 50),
        (behind, 20, 50),
        (behind, 60, 60),
    ]:
        autosave.save(played(games))
        assert (read_run(tmp_path / "run").run.tally.games, autosave.trouble) == (kept, None)


def test_a_new_run_takes_an_empty_file_but_no_other(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "notes").write_text("my notes")
    Autosave.starting(tmp_path / "empty", played(10))
    for name in ("empty", "notes", "."):
        with pytest.raises(InputError, match="already exists"):
            Autosave.starting(tmp_path / name, played(20))
    assert (tmp_path / "notes").read_text() == "my notes"
    assert read_run(tmp_path / "empty").run.tally.games == 10


@pytest.mark.parametrize("intruder", ["notes", "another run"])
def test_a_file_that_takes_the_place_of_ours_is_left_alone(tmp_path, spares, intruder):
    autosave = Autosave.starting(tmp_path / "run", played(10))
    text = "my notes" if intruder == "notes" else run_text(played(5, seed=8))
    (tmp_path / "run").write_text(text)
    autosave.save(played(20))
    (spare,) = spares.glob("*/*.json")
    assert (tmp_path / "run").read_text() == text
    assert read_run(spare).run.tally.games == 20
    assert str(spare) in autosave.trouble


def test_a_full_disk_loses_neither_the_file_nor_the_run(tmp_path, spares):
    autosave = Autosave.starting(tmp_path / "run", played(10))
    with full_disk(tmp_path):
        autosave.save(played(20))
    assert "no space left" in autosave.trouble
    assert read_run(tmp_path / "run").run.tally.games == 10
    assert read_run(next(spares.glob("*/*.json"))).run.tally.games == 20
    autosave.save(played(30))
    assert (read_run(tmp_path / "run").run.tally.games, autosave.trouble) == (30, None)


def test_a_read_only_file_is_not_replaced(tmp_path, spares, monkeypatch):
    """Renaming over it would succeed. Root may write to any file, so go by the owner's bit."""
    monkeypatch.setattr(os, "access", lambda path, _mode: path.stat().st_mode & stat.S_IWUSR)
    autosave = Autosave.starting(tmp_path / "run", played(10))
    autosave.path.chmod(0o444)
    autosave.save(played(20))
    assert "read-only" in autosave.trouble
    assert read_run(autosave.path).run.tally.games == 10
    assert read_run(next(spares.glob("*/*.json"))).run.tally.games == 20


def test_with_nowhere_to_write_the_message_says_how_to_get_the_games_back():
    autosave = Autosave()
    with full_disk("/"):
        autosave.save(played(10))
    assert "seed 7 plays the same games" in autosave.trouble


def test_a_home_that_cannot_be_written_to(tmp_path, monkeypatch):
    (tmp_path / "home").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "home"))
    autosave = Autosave()
    autosave.save(played(10))
    assert "XDG_STATE_HOME" in autosave.trouble
    assert "is saved in" in autosave.trouble
    assert idle_entries(state_folder()) == []


def test_no_run_is_ever_deleted_but_an_old_draft_is():
    folder, saved = state_folder(), played(3)
    folder.mkdir(parents=True)
    runs = {fresh_path(folder) for _ in range(60)}
    for path in (*runs, folder / ".wartui-0123.tmp"):
        path.write_text(run_text(saved))
        os.utime(path, (1, 1))
    latest = Autosave()
    latest.save(saved)
    assert set(folder.iterdir()) == {*runs, latest.path}


def test_a_name_that_promises_a_table_is_refused(tmp_path):
    with pytest.raises(InputError, match="use --csv"):
        Autosave.starting(tmp_path / "handout.csv", played(1))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("goal", "until", "games", "kept"),
    [
        (Stop(10**9), Stop(seconds=1e-9), 100, Stop(10**9)),
        (Stop(10**9), Stop(200), 200, Stop(10**9)),
        (Stop(), Stop(200), 200, Stop()),
        (Stop(100), Stop(50), 100, Stop(100)),
        (Stop(150), Stop(200), 200, Stop(200)),
        (Stop(precision=0.3), Stop(200), 200, Stop(200)),
    ],
)
def test_a_stop_for_one_sitting_never_cuts_the_saved_goal_short(tmp_path, goal, until, games, kept):
    session = Session(replace(played(100), stop=goal), Autosave(tmp_path / "run"), until)
    session.play(Job())
    assert session.close() is None
    saved = read_run(tmp_path / "run")
    assert (saved.run.tally.games, saved.stop) == (games, kept)


def test_a_run_is_in_use_from_the_moment_that_its_file_appears(tmp_path, monkeypatch):
    file, write, seen = run_files.RunFile(tmp_path / "run.json"), run_files.write_atomically, []

    def write_and_look(path, text):
        write(path, text)
        seen.append(run_files.in_use(path))

    monkeypatch.setattr(run_files, "write_atomically", write_and_look)
    file.save(SavedRun(Run(Setup(), 1), Stop(games=10)))
    file.release()
    assert (seen, run_files.in_use(file.path)) == ([True], False)
