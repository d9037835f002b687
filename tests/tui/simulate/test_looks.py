import pytest

from tests.tui.driving import app_for, driven, screen_text, settled, snapshot_after
from wartui.widgets.lines import Lines
from wartui_engine.war.runs.run import Run

ODD_SETUPS = {
    "--face-down 0 --games 500": "B wins 0% (<0.8%)",
    "--pickup a-first --games 30": "Endless 8",
    "--a 1,3,5 --b 2,4 --pickup winner-first": "Endless, every time",
    "--a 2 --b 3 --pickup a-first": "B wins in 1 round, every time",
    "--deal fair --ranks 2 --suits 1 --games 99 --follow a": "50% exact",
    "--deal fair --ranks 2 --suits 512 --max-rounds 300 --games 9": "1,024 cards",
    "--players 6 --games 300": "F wins",
    "--max-rounds 2 --games 100": "No game has ended",
}


@pytest.mark.parametrize(("options", "words"), ODD_SETUPS.items())
async def test_odd_setups_make_sense_and_fit_in_every_view(options, words):
    async with driven(f"--pane simulate --seed 7 {options}") as pilot:
        await settled(pilot)
        assert words in screen_text(pilot.app)
        for view in ("why", "compare", "exact", "odds"):
            await pilot.app.pane.show_view(view)
            await settled(pilot)
            for part in pilot.app.pane.view.query(Lines):
                for size in ((1, 1), (9, 2), (28, 4), (198, 40)):
                    list(part.draw(*size))
                if part.size:
                    rows = [row.rstrip() for row in part.draw(*part.size)]
                    assert max(map(len, rows), default=0) <= part.size.width, part


@pytest.fixture
def steady_clock(monkeypatch):
    """Times and rates are on the screen, so the clock must read the same on every machine."""
    monkeypatch.setattr(
        Run, "seconds", property(lambda run: run.tally.games / 1e6, lambda *_: None)
    )


@pytest.mark.usefixtures("steady_clock")
@pytest.mark.parametrize(
    ("view", "halt"), [("--view odds", "73"), ("--view why", "73"), ("--vary short", "5k")]
)
async def test_a_finished_run_looks_the_same_however_it_got_there(
    view, halt, monkeypatch, tmp_path
):
    async def screen_after(first_stop, *later_stops):
        # Otherwise the second app would offer to resume the first one's run.
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / first_stop))
        options = f"--pane simulate --seed 7 {view} --games {first_stop}"
        async with driven(options, (120, 40)) as pilot:
            await settled(pilot)
            for stop in later_stops:
                await pilot.press("s", "ctrl+u", *stop, "enter")
                await settled(pilot)
            return screen_text(pilot.app)

    assert await screen_after(halt, "9k") == await screen_after("9k")


@pytest.mark.usefixtures("steady_clock")
@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((80, 24), "--games 300k"),
        ((120, 40), "--view why --games 50k"),
        ((120, 40), "--vary short --games 2k"),
    ],
    ids=["odds", "why", "compare"],
)
def test_snapshot(snap_compare, size, options):
    app = app_for(f"--seed 7 {options}")
    assert snap_compare(app, terminal_size=size, run_before=snapshot_after())
