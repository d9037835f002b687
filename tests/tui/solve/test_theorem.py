import threading
from functools import partial

import pytest

from tests.tui.driving import app_for, driven, screen_text, until
from tests.tui.solve.hands import answer, click, copied_options, press
from wartui.solve import sweeps
from wartui.solve.deals import Deal
from wartui.solve.sweeps import SWEEPS, forced_wins
from wartui.solve.views.theorem import QuestionQueue
from wartui.widgets.background import Background
from wartui.widgets.plot.chart import Cursor, Dots, Level, Upright
from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import PHI, Dealing, census, chances


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(sweeps, "census", partial(census, samples=20))
    monkeypatch.setattr(sweeps, "SIZES", (2, 4, 6, 24, 100, 10_000, 20_000))


async def test_the_step_at_the_golden_ratio_fills_in_and_stops():
    async with driven("--pane solve --seed 7") as pilot:
        screen = await press(pilot, "t")
        assert "φ ≈ 1.618" in screen
        assert "500 against 500" in screen
        assert "to go" not in screen
        assert "Alice 100%" in await answer(pilot, "e", "10k 1.63")


async def test_exact_shares_follow_the_cursor_and_the_dealing():
    async with driven("--chart cards --cards 4") as pilot:
        assert "force a win in 100% of deals" in await press(pilot)
        assert "force a win in 60% of deals" in await press(pilot, "l")
        assert "force a win in 87.50% of deals" in await press(pilot, "d")
        assert "6 cards · by coin, r = 1.1" in await press(pilot, "k")
        reopened = app_for(copied_options(pilot)).pane.view
        assert (reopened.deal, reopened.chart) == (Deal(6, 1.1, Dealing.COIN), "cards")


async def test_the_open_case_at_phi_is_shown_beside_its_limit():
    async with driven("--chart phi --cards 200 --dealing coin") as pilot:
        screen = await press(pilot)
        assert "200 cards · by coin, r = φ" in screen
        assert "Limit 72.36%" in screen


async def test_forced_wins_die_out_in_even_deals_and_the_value_rises_with_the_ratio():
    async with driven("--chart even --cards 200") as pilot:
        assert "force a win in 4.61e-11 of deals" in await press(pilot)
    async with driven("--chart value --cards 9 --ratio 5:4") as pilot:
        assert "Alice wins 82.25% of games" in await press(pilot)


async def test_the_point_on_the_chart_of_battles_is_named_typed_and_copied():
    async with driven("--chart ratio --cards 100") as pilot:
        assert "√(πn/8)" in await click(pilot, "Battles")
        assert "24 cards · 12 against 12" in await press(pilot, "h")
        screen = await answer(pilot, "e", "4")
        assert "guarantee 1.17 battles" in screen
        options = copied_options(pilot)
    async with driven(options) as pilot:
        assert await press(pilot) == screen


async def test_a_large_window_has_three_charts_and_a_click_chooses_a_point():
    async with driven("--chart cards --cards 100", size=(160, 48)) as pilot:
        screen = await press(pilot)
        assert all(
            title in screen for title in ("by ratio:", "by cards: hands", "close up", "Figures")
        )
        await click(pilot, " 1.2 ", after=" 0%┤")
        assert (pilot.app.pane.view.chart, pilot.app.pane.view.deal) == ("ratio", Deal(100, 1.2))


async def test_a_middling_window_has_one_chart_above_its_figures():
    async with driven("--chart ratio --cards 100", size=(120, 40)) as pilot:
        screen = await press(pilot)
        assert screen.index("φ ≈ 1.618") < screen.index("Figures") < screen.index("55 against 45")
        assert "by cards:" not in screen


async def test_a_point_opens_as_a_deal_unless_it_is_too_large():
    async with driven("--chart cards --cards 20000 --ratio 2") as pilot:
        await press(pilot, "enter")
        await until(pilot, "at most 10,000 cards")
        assert "Main Lemma" in await press(pilot, "h", "enter")
        assert pilot.app.pane.history.position.size == 10_000


async def test_counting_stops_on_request_and_on_leaving(monkeypatch):
    allowed = threading.Event()

    def held_back(cards, ratio, dealing, job):
        while ratio > 1.2 and not allowed.wait(0.01):
            job.check()
        return chances(4, ratio, dealing)

    monkeypatch.setattr(sweeps, "chances", held_back)
    monkeypatch.setattr(QuestionQueue, "_BATCH_SECONDS", 0)
    async with driven("--chart ratio --cards 4") as pilot:
        await until(pilot, "force a win in 100%")
        assert "counting" in screen_text(pilot.app)
        assert "stopped" in await _unhurried(pilot, "space")
        assert "counting" in await _unhurried(pilot, "space", runs=True)
        await _unhurried(pilot, "escape")
        allowed.set()
        assert "to go" not in await press(pilot, "t")


async def _unhurried(pilot, key, runs=False):
    await pilot.press(key)
    await until(pilot, lambda: Background.any_running() == runs)
    return screen_text(pilot.app)


def test_only_sampled_points_have_intervals_and_the_open_case_has_its_level():
    deals = [Deal(cards, PHI, Dealing.COIN) for cards in (24, 100, 20_000)]
    readings = {(forced_wins, deal): forced_wins(deal, 1, Job()) for deal in deals}
    layers = SWEEPS["cards"].chart(deals[0], readings).layers
    exact, sampled = (layer for layer in layers if isinstance(layer, Dots))
    assert (exact.xs, sampled.xs) == ([24, 100], [20_000])
    assert exact.lows == exact.highs
    [level] = [layer.y for layer in layers if isinstance(layer, Level)]
    assert sampled.lows[0] < level < sampled.highs[0]
    assert level == pytest.approx(0.7236, abs=1e-4)


def test_the_only_upright_line_by_ratio_is_at_the_golden_ratio():
    layers = SWEEPS["ratio"].chart(Deal(100, 1.5), {}).layers
    assert [layer.x for layer in layers if isinstance(layer, Upright | Cursor)] == [PHI]


def test_a_typed_ratio_joins_the_sweep_and_stays_on_the_axis():
    deal = Deal(100, 3.5)
    assert SWEEPS["ratio"].through(deal)[-1] == deal
    assert SWEEPS["ratio"].chart(deal, {}).x.high == 3.5


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("52", Deal(52)),
        ("10,000 3:2", Deal(10_000, 1.5)),
        ("1k, PHI, Coin", Deal(1000, PHI, Dealing.COIN)),
        ("52 coin", Deal(52, 1, Dealing.COIN)),
        ("52 cards · r = 1.5 · split", Deal(52, 1.5)),
        ("30 against 22", Deal(52, 30 / 22)),
        ("9 4/3", Deal(9, 4 / 3)),
    ],
)
def test_deals_are_read_as_people_type_them_and_as_they_are_offered(text, deal):
    assert Deal.parse(text, most=10_000) == deal == Deal.parse(deal.typed, most=10_000)


@pytest.mark.parametrize("text", ["", "coin", "1", "52 1.5 2", "52 dice", "10001"])
def test_other_deals_are_refused(text):
    with pytest.raises(InputError):
        Deal.parse(text, most=10_000)


@pytest.mark.parametrize(
    "text", ["6 against 6", "30 against 22", "52 cards, ratio 1.5", "9 cards, ratio phi, coin"]
)
def test_a_deal_is_offered_for_editing_in_words_that_read_back(text):
    assert Deal.parse(text, most=100).typed == text
