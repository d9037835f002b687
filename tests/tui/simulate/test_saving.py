import signal
import sys

import pytest

from tests.disks import full_disk, temporary_folder
from tests.tui.driving import app_for, driven, screen_text, settled, settled_screen, until
from tests.tui.terminals import WARTUI, Terminal, let_work, wait_for
from wartui.launch import WarRequest
from wartui.pane import WarPane
from wartui.simulate import comparison_widgets
from wartui.simulate.offer import resume_offer
from wartui_engine.errors import InputError
from wartui_engine.war import SavedRun, run_text
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.saves.run_folders import fresh_path, state_folder
from wartui_engine.war.saves.run_format import read_run, read_saved
from wartui_engine.war.setup import Setup

ENDLESS = "--seed 7 --games 1e12 --threads 1"


def saved_runs():
    return [read_run(path).run for path in state_folder().glob("run-*.json")]


def run_of(pilot):
    return pilot.app.panes["simulate"].runner.run


@pytest.mark.usefixtures("leisurely")
async def test_the_next_launch_resumes_with_one_key():
    async with driven(f"{ENDLESS} --face-down 2") as pilot:
        await until(pilot, "games/s")
        shown = run_of(pilot).tally.games
        await pilot.press("q")
    (before,) = saved_runs()
    assert before.tally.games >= shown
    async with driven() as pilot:
        await until(pilot, "games of four aces · 2 down · seed 7")
        await pilot.press("R")
        await until(pilot, lambda: run_of(pilot).tally.games > before.tally.games)
    (after,) = saved_runs()
    assert after.tally.games > before.tally.games
    assert after.tally == simulate(Setup(face_down=2), 7, Stop(after.tally.games)).tally


@pytest.mark.usefixtures("leisurely")
async def test_a_restart_or_an_edit_keeps_the_run_before_it():
    async with driven(ENDLESS) as pilot:
        await until(pilot, "games/s")
        first = run_of(pilot).tally.games
        await pilot.press("r")
        await until(pilot, "games/s")
        pilot.app.pane.post_message(WarPane.Edited(WarRequest(Setup(jokers=1), 8)))
        await until(pilot, "seed 8")
        earlier = [run for run in saved_runs() if run.seed == 7]
        assert len(earlier) == 2
        assert max(run.tally.games for run in earlier) >= first
        await pilot.press("o")
        await until(pilot, "Earlier runs")
        await pilot.press("j", "enter")
        assert (run_of(pilot).setup, run_of(pilot).seed) == (Setup(), 7)
        assert run_of(pilot).tally.games >= first


@pytest.mark.usefixtures("leisurely")
@pytest.mark.parametrize("first_pane", ["step", "simulate"])
async def test_a_comparison_is_resumed_like_a_run(monkeypatch, first_pane):
    monkeypatch.setattr(comparison_widgets, "WORTH_SAVING_SECONDS", 0.01)
    async with driven(f"{ENDLESS} --jokers 1 --vary face-down=1,2") as pilot:
        await until(pilot, lambda: pilot.app.pane.view.comparing.now.games > 200)
        command = pilot.app.pane.command()
        await pilot.press("q")
    (path,) = state_folder().iterdir()
    before = read_saved(path).comparison.games
    async with driven(f"--pane {first_pane} --threads 1") as pilot:
        await until(pilot, "games varying face-down")
        await pilot.press("R")
        await until(pilot, "Varying face-down")
        await until(pilot, lambda: pilot.app.pane.view.comparing.now.games > before)
        assert pilot.app.pane.command() == command
        assert run_of(pilot).tally.games == 0
    assert read_saved(path).comparison.games > before
    async with driven(f"--resume {path} --games 4000") as pilot:
        await until(pilot, "Done")
    assert [run.tally for run in read_saved(path).runs] == [
        simulate(Setup(jokers=1, face_down=down), 7, Stop(4000)).tally for down in (1, 2)
    ]


async def test_passing_through_compare_leaves_the_run_on_offer():
    async with driven("--seed 7 --games 100") as pilot:
        await settled(pilot)
        await pilot.press("v", "v")
        await settled(pilot)
    assert resume_offer().text == "100 games of four aces · 1 down · seed 7"


async def test_a_run_that_another_instance_has_open_is_not_offered():
    async with driven("--games 100") as pilot:
        await settled(pilot)
        assert (len(saved_runs()), resume_offer()) == (1, None)
    assert resume_offer() is not None


async def test_the_app_writes_a_file_and_opens_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with driven("--preset french --seed 7 --games 300") as pilot:
        await settled(pilot)
        await pilot.press("S", "enter")
        await settled(pilot)
    async with driven("--resume run-7.json") as pilot:
        await until(pilot, "stopped at 300 games")
        assert "32 cards" in screen_text(pilot.app)
    async with driven("--resume run-7.json --games 800") as pilot:
        await settled(pilot)
    french = Setup(deal="fair", ranks=8)
    assert read_run(tmp_path / "run-7.json").run.tally == simulate(french, 7, Stop(800)).tally


async def test_a_damaged_run_is_explained_and_left_as_it_is():
    state_folder().mkdir(parents=True)
    path = fresh_path(state_folder())
    path.write_text('{"format": "wartui-run", "ver')
    with pytest.raises(InputError, match="damaged"):
        app_for(f"--resume {path}")
    async with driven("--seed 3 --games 200") as pilot:
        await until(pilot, "cannot be read")
        await settled(pilot)
        run = run_of(pilot)
        await pilot.press("R")
        await until(pilot, "damaged")
        assert run_of(pilot) is run
    assert path.read_text() == '{"format": "wartui-run", "ver'


async def test_a_full_disk_is_reported_on_screen_and_at_the_end():
    with temporary_folder() as spares, full_disk(state_folder()):
        async with driven("--games 300") as pilot:
            await until(pilot, "instead.")
        (spare,) = spares.glob("*/*.json")
        assert read_run(spare).run.tally.games == 300
        assert str(spare) in str(pilot.app.save_errors)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_signal_leaves_the_run_on_offer(number):
    with Terminal([*WARTUI, *ENDLESS.split()]) as terminal:
        terminal.expect("games/s")
        wait_for(saved_runs)
        (autosaved,) = saved_runs()
        let_work(terminal.process.pid, 0.5)
        terminal.process.send_signal(number)
        terminal.exit_code()
    run = read_run(resume_offer().path).run
    assert run.tally == simulate(Setup(), 7, Stop(run.tally.games)).tally
    assert number == signal.SIGKILL or run.tally.games > autosaved.tally.games


async def test_a_full_disk_names_the_spare_files_of_both_run_and_comparison(monkeypatch):
    monkeypatch.setattr(comparison_widgets, "WORTH_SAVING_SECONDS", 1e-9)
    with temporary_folder() as spares, full_disk(state_folder()):
        async with driven("--games 300 --vary short") as pilot:
            await until(pilot, "instead.")
            await pilot.press("enter")
            await settled(pilot)
        named = [str(spare) in str(pilot.app.save_errors) for spare in spares.glob("*/*.json")]
        assert named == [True, True]


async def test_step_follows_a_run_that_is_resumed_or_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with driven("--jokers 1 --seed 11 --games 50") as pilot:
        await settled_screen(pilot, "S", "enter")
    for options, keys in (("--resume run-11.json", ["1"]), ("--seed 5", ["o", "enter", "1"])):
        async with driven(options) as pilot:
            await settled_screen(pilot, *keys)
            assert (pilot.app.pane.setup, pilot.app.pane.seed) == (Setup(jokers=1), 11)


async def test_a_stop_beside_resume_leaves_the_goal_for_the_space_bar(tmp_path):
    path = tmp_path / "run.json"
    path.write_text(run_text(SavedRun(simulate(Setup(), 7, Stop(100)), Stop(900))))
    async with driven(f"--resume {path} --games 200") as pilot:
        await until(pilot, "space: to 900 games")
        await settled_screen(pilot, "f", "home", "enter")
    assert (read_run(path).run.tally.games, read_run(path).stop) == (200, Stop(900, follow="a"))
