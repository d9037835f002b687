import os
import stat
from dataclasses import replace

import pytest

from tests.disks import full_disk, temporary_folder
from wartui_engine.errors import InputError
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.autosave import Autosave
from wartui_engine.war.saves.run_files import in_use
from wartui_engine.war.saves.run_folders import (
    KEPT_LONGEST,
    KEPT_NEWEST,
    fresh_path,
    idle_entries,
    state_folder,
)
from wartui_engine.war.saves.run_format import SavedRun, read_run, run_text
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
    autosave.save_if_due(played(10))
    autosave.save_if_due(played(20))
    assert read_run(autosave.path).run.tally.games == 10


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


def test_the_folder_keeps_the_recent_the_long_and_whatever_it_cannot_judge():
    folder, saved = state_folder(), played(3)
    folder.mkdir(parents=True)

    def aged(path, text, written):
        path.write_text(text)
        os.utime(path, (written, written))
        return path

    def run_of(seconds):
        return run_text(replace(saved, run=replace(saved.run, seconds=seconds)))

    others = [
        aged(fresh_path(folder), "damaged", 1),
        aged(fresh_path(folder), '{"format": "wartui-run", "version": 2}', 1),
        aged(folder / "renamed.json", run_of(0), 1),
    ]
    aged(folder / ".wartui-0123.tmp", "half a save", 1)
    open_elsewhere = Autosave(aged(fresh_path(folder), run_of(saved.run.seconds), 1))
    open_elsewhere.save(saved)
    long = [aged(fresh_path(folder), run_of(3600), 100 + age) for age in range(KEPT_LONGEST)]
    short = [aged(fresh_path(folder), run_of(1), 1000 + age) for age in range(KEPT_NEWEST + 15)]
    latest = Autosave()
    latest.save(saved)
    kept = {*others, open_elsewhere.path, *long, *short[-KEPT_NEWEST:], latest.path}
    assert set(folder.iterdir()) == kept
