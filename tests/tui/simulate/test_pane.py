import re

import pytest

from tests.tui.driving import driven, screen_text, settled, settled_screen, until
from wartui.simulate import outcomes, runner
from wartui.simulate.driving import State
from wartui.simulate.notable import NotableList
from wartui.simulate.plots import Convergence
from wartui.simulate.views.why import StillGoing
from wartui_engine.war.game import play
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.run import simulate
from wartui_engine.war.runs.stop import Stop
from wartui_engine.war.runs.tally import Feat
from wartui_engine.war.setup import Setup

ENDLESS = "--seed 7 --games 1e12 --threads 1"
FAIR = Setup(deal="fair")
TWELVE_CARDS = "--deal fair --ranks 3 --face-down 0 --pickup last-pair-first --games 100"


def now(pilot):
    return pilot.app.panes["simulate"].runner.now


def tally_of(games, setup=None, seed=7):
    return simulate(setup or Setup(), seed, Stop(games)).tally


async def test_a_run_shows_what_the_command_would_print():
    async with driven("--seed 7 --games 20k") as pilot:
        await settled(pilot)
        tally, text = tally_of(20_000), screen_text(pilot.app)
        assert now(pilot).run.tally == tally
        assert f"B wins {tally.b_wins.estimate:.1%} ± 0.6" in text
        assert f"median {tally.lengths.median}" in text
        assert all(words in text for words in ("Done", "Draw 0", "Endless 0", "Unfinished 0"))


@pytest.mark.usefixtures("leisurely")
async def test_pausing_and_resuming_lose_no_game():
    async with driven(ENDLESS) as pilot:
        await until(pilot, "games/s")
        await pilot.press("space")
        paused = now(pilot).run.tally.games
        assert "Paused" in screen_text(pilot.app)
        assert pilot.app.pane.command() == f"wartui --pane simulate --seed 7 --games {paused}"
        await pilot.press("space")
        await until(pilot, lambda: now(pilot).run.tally.games > paused)
        await pilot.press("space")
        assert now(pilot).run.tally == tally_of(now(pilot).run.tally.games)


@pytest.mark.usefixtures("leisurely")
async def test_one_key_continues_past_the_stop():
    async with driven("--seed 7 --games 500 --threads 1") as pilot:
        await until(pilot, "space: to ±0.01% or 30 s")
        await pilot.press("space")
        await until(pilot, lambda: now(pilot).run.tally.games > 500)
        assert now(pilot).state is State.RUNNING


async def test_a_typed_stop_is_checked_and_outlasts_a_restart():
    async with driven("--seed 7 --games 10") as pilot:
        await pilot.press("s", *"0", "enter")
        assert "games must be" in screen_text(pilot.app)
        await pilot.press("backspace", *"2%", "enter")
        await settled(pilot)
        first = now(pilot).run
        assert first.tally == simulate(Setup(), 7, Stop(precision=0.02)).tally
        await pilot.press("r")
        await settled(pilot)
        assert now(pilot).run is not first
        assert now(pilot).run.tally == first.tally
        await pilot.press("n")
        await settled(pilot)
        assert f"seed {now(pilot).run.seed}" in screen_text(pilot.app)
        assert now(pilot).run.tally != first.tally


async def test_the_slow_pace_shows_each_of_the_first_hundred_games(monkeypatch):
    monkeypatch.setattr(runner, "SLOW_SECONDS_A_GAME", 0)
    async with driven("--seed 7 --games 3000") as pilot:
        await pilot.press("minus")
        await settled(pilot)
        rows = re.findall(r"(?:[AB] ){10}", screen_text(pilot.app))
        games = [play(Setup(), 7, game) for game in range(100)]
        assert "".join(rows).lower().split() == [game.outcome for game in games]
        assert f"wins in {games[-1].rounds} rounds" in screen_text(pilot.app)
        await pilot.press("space")
        await settled(pilot)
        assert now(pilot).run.tally == tally_of(3000)


async def test_a_notable_game_opens_in_step_by_key_or_mouse():
    async with driven("--seed 7 --games 5000", size=(120, 40)) as pilot:
        await settled(pilot)
        notable = now(pilot).run.tally.notable
        await pilot.press("down", "enter")
        assert f"--game {notable[Feat.SHORTEST].game}" in pilot.app.pane.command()
        await pilot.press("2")
        await pilot.click(NotableList, offset=(5, 3))
        await until(pilot, lambda: pilot.app.pane.pane_name == "step")
        assert f"--game {notable[Feat.MOST_WARS].game}" in pilot.app.pane.command()


async def test_a_position_from_step_is_simulated_in_the_odds_view():
    async with driven("--seed 7 --games 1000 --view compare") as pilot:
        await pilot.press("1", "down", "F")
        await until(pilot, "B's chance, with its 95% band")
        await settled(pilot)
        run = now(pilot).run
        assert (len(run.setup.a.cards), len(run.setup.b.cards)) == (5, 47)
        assert run.tally == tally_of(1000, run.setup, run.seed)


@pytest.mark.parametrize("games", [3000, 40_000, 1_000_000])
async def test_the_band_never_becomes_a_flat_line(games):
    async with driven(f"--seed 7 --games {games}") as pilot:
        await settled(pilot)
        plot, chance = pilot.app.query_one(Convergence), now(pilot).run.tally.b_wins
        low, high = plot.chart.y.place(chance.low), plot.chart.y.place(chance.high)
        assert 0 < low < low + 0.08 < high < 1
        await pilot.press("z")
        assert (plot.chart.x.low, plot.chart.y.low, plot.chart.y.high) == (1, 0, 1)


async def test_why_b_wins_and_how_long_it_takes():
    async with driven("--seed 7 --games 50k") as pilot:
        await pilot.press("v")
        await settled(pilot)
        assert re.search(r"2 aces or more +37\.\d% ± .* 5[01]\.\d% ±", screen_text(pilot.app))
        tally, readings = now(pilot).run.tally, []
        for move in (pilot.press("right"), pilot.click(StillGoing, offset=(50, 4))):
            await move
            await pilot.pause()
            reading = re.search(r"After ([\d,]+) rounds \(.*\): ([\d.]+)%", screen_text(pilot.app))
            readings.append(int(reading[1].replace(",", "")))
            share = tally.still_going(readings[-1]).estimate
            assert float(reading[2]) == pytest.approx(100 * share, abs=0.05)
        assert readings[0] < readings[1]


async def test_a_cheap_exact_answer_is_a_line_on_the_plot():
    async with driven(f"{TWELVE_CARDS} --follow b") as pilot:
        await until(pilot, "47.847% exact")


async def test_the_exact_cycle_opens_in_step():
    async with driven("--games 100") as pilot:
        await pilot.press("E")
        await until(pilot, "out of reach")
        await pilot.press("d")
        await until(pilot, "34,650 distinct deals")
        assert re.search(r"Endless +2.077922% +720", screen_text(pilot.app))
        await pilot.press("up", "enter")
        await until(pilot, lambda: pilot.app.pane.pane_name == "step")
        assert play(pilot.app.pane.setup, 0).outcome is Outcome.CYCLE


async def test_a_deck_too_large_for_exact_odds_is_refused_unasked():
    async with driven("--games 10 --view exact") as pilot:
        await until(pilot, "this game has 52 cards")
        assert "d small deck" in screen_text(pilot.app)


async def test_a_long_exact_answer_waits_to_be_asked_for_and_can_be_cancelled():
    options = "--deal fair --ranks 13 --suits 1 --pickup winner-first --games 10 --threads 1"
    async with driven(f"{options} --view exact") as pilot:
        await until(pilot, "E works them out")
        await pilot.press("E")
        await until(pilot, "Playing")
        await pilot.press("E")
        await settled(pilot)
        assert "E works them out" in screen_text(pilot.app)


@pytest.mark.usefixtures("leisurely")
@pytest.mark.parametrize("view", ["odds", "compare"])
async def test_the_copied_command_has_the_stop_on_screen(view):
    async with driven(f"--seed 7 --games 20 --view {view}") as pilot:
        await settled(pilot)
        await pilot.press("space")
        assert "--games" not in pilot.app.pane.command()
        await pilot.press("s", *"never", "enter")
        assert pilot.app.pane.command().endswith("--games 1e+15")


async def test_a_long_figure_keeps_clear_of_its_bar(monkeypatch):
    monkeypatch.setattr(outcomes, "share_text", lambda _share: "0.00005% ± 0.00023")
    async with driven("--seed 7 --games 100", size=(160, 48)) as pilot:
        await settled(pilot)
        assert re.search(r"A wins +0.00005% ± 0.00023 █", screen_text(pilot.app))


async def test_a_fair_deal_opens_on_the_length_and_f_follows_a_player():
    async with driven("--deal fair --seed 7 --precision 2%") as pilot:
        text = await settled_screen(pilot)
        assert all(words in text for words in ("Mean rounds 4", "At 3 s a round, half of games"))
        assert (
            now(pilot).run.tally == simulate(FAIR, 7, Stop(precision=0.02, follow="length")).tally
        )
        text = await settled_screen(pilot, "f", "home", "enter")
        assert all(words in text for words in ("A's chance, with", "50% by symmetry"))
        text = await settled_screen(pilot, "f", "end", "enter", "6", "enter")
        assert "At 6 s a round" in text
        assert pilot.app.pane.command().endswith("--follow a --round-seconds 6")
        assert "A is dealt" in await settled_screen(pilot, "v")
        assert "B has held" in await settled_screen(pilot, "c")


async def test_the_cap_is_said_to_cut_the_lengths():
    async with driven("--max-rounds 300 --games 100") as pilot:
        await until(pilot, "The lengths leave those out.")
