import threading

import pytest

from tests.tui.driving import app_for, driven, screen_text, until
from tests.tui.solve.hands import answer, click, copied_options, press
from wartui.solve import deals
from wartui.solve.deals import Deal
from wartui.solve.sweeps import BY_CARDS, BY_RATIO
from wartui.widgets.background import Background
from wartui.widgets.plot.chart import Band, Cursor, Dots, Upright
from wartui_engine.errors import InputError
from wartui_engine.peer_pressure import PHI, Census, Dealing, census


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    def quick(*deal, **options):
        return census(*deal, samples=20, **options)

    monkeypatch.setattr(deals, "census", quick)


async def test_the_step_at_the_golden_ratio_fills_in_and_stops():
    async with driven("--pane solve --seed 7") as pilot:
        screen = await press(pilot, "t")
        assert "φ ≈ 1.618" in screen
        assert "to go" not in screen
        assert "Neither >" in screen
        assert "Alice >" in await answer(pilot, "e", "10k 1.63")


async def test_exact_shares_follow_the_cursor_and_the_dealing():
    async with driven("--chart cards --cards 4") as pilot:
        assert "force a win in 100% of deals" in await press(pilot)
        assert "all 20 deals" in await press(pilot, "l")
        assert "all 64 deals" in await press(pilot, "d")
        assert "6 cards · r = 1.1 · coin" in await press(pilot, "k")
        reopened = app_for(copied_options(pilot)).pane.view
        assert (reopened.deal, reopened.chart) == (Deal(6, 1.1, Dealing.COIN), "cards")


async def test_guaranteed_battles_are_drawn_beside_the_square_root():
    async with driven("--chart ratio --cards 6") as pilot:
        assert "√n" in await click(pilot, "Guaranteed battles")
        assert "guarantee 1.17 battles" in await press(pilot, "h")


async def test_the_point_on_the_chart_of_battles_is_named_typed_and_copied():
    async with driven("--chart battles") as pilot:
        assert "24 1 split" in await press(pilot, "e")
        await press(pilot, "escape")
        assert "22 cards · even deals" in await press(pilot, "h")
        screen = await answer(pilot, "e", "4")
        assert "guarantee 1.17 battles" in screen
        options = copied_options(pilot)
    async with driven(options) as pilot:
        assert await press(pilot) == screen


async def test_a_large_window_has_every_chart_and_a_click_chooses_a_point():
    async with driven("--chart battles --cards 100", size=(160, 48)) as pilot:
        screen = await press(pilot)
        assert all(
            title in screen for title in ("by ratio:", "by cards: r", "guarantee", "Figures")
        )
        await click(pilot, "1.4", after="0%")
        assert (pilot.app.pane.view.chart, pilot.app.pane.view.deal) == ("ratio", Deal(100, 1.4))


async def test_a_middling_window_has_one_chart_above_its_figures():
    async with driven("--chart ratio --cards 100", size=(120, 40)) as pilot:
        screen = await press(pilot)
        assert screen.index("φ ≈ 1.618") < screen.index("Figures") < screen.index("out of 2,000")
        assert "by cards:" not in screen
        assert "out of 2,000" not in await answer(pilot, "e", "12")


async def test_a_point_opens_as_a_deal_unless_it_is_too_large():
    async with driven("--chart cards --cards 20000 --ratio 2") as pilot:
        await press(pilot, "enter")
        await until(pilot, "at most 10,000 cards")
        assert "Main Lemma" in await press(pilot, "h", "enter")
        assert pilot.app.pane.history.position.size == 10_000


async def test_counting_stops_on_request_and_on_leaving(monkeypatch):
    allowed = threading.Event()

    def held_back(cards, ratio, dealing, *, job, **_):
        while ratio > 1.2 and not allowed.wait(0.01):
            job.check()
        return census(4, ratio, dealing)

    monkeypatch.setattr(deals, "census", held_back)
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


def test_unknown_deals_are_a_band_and_samples_have_intervals():
    deal = Deal(200, 1.5)
    sample = Census(200, 1.5, Dealing.SPLIT, 1000, alice=100, bob=0, neither=300, unknown=600)
    small = {Deal(cards, 1.5): census(cards, 1.5) for cards in (4, 6)}
    layers = BY_CARDS.chart(deal, small | {deal: sample}).layers
    [band] = [layer for layer in layers if isinstance(layer, Band)]
    _exact, main = (layer for layer in layers if isinstance(layer, Dots) and layer.xs)
    assert band.xs == [6, 200]
    assert band.lows[1:] == main.ys == [0.1]
    assert main.lows[0] < 0.1 < main.highs[0] < 0.7 < band.highs[1]


def test_the_only_upright_line_by_ratio_is_at_the_golden_ratio():
    layers = BY_RATIO.chart(Deal(100, 1.5), {}).layers
    assert [layer.x for layer in layers if isinstance(layer, Upright | Cursor)] == [PHI]


def test_a_typed_ratio_joins_the_sweep_and_stays_on_the_axis():
    deal = Deal(100, 3.5)
    assert BY_RATIO.through(deal)[-1] == deal
    assert BY_RATIO.chart(deal, {}).x.high == 3.5


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("52", Deal(52)),
        ("10,000 3:2", Deal(10_000, 1.5)),
        ("1k, PHI, Coin", Deal(1000, PHI, Dealing.COIN)),
        ("52 coin", Deal(52, 1, Dealing.COIN)),
        ("52 cards · r = 1.5 · split", Deal(52, 1.5)),
        ("9 4/3", Deal(9, 4 / 3)),
    ],
)
def test_deals_are_read_as_people_type_them_and_as_they_are_offered(text, deal):
    assert Deal.parse(text, most=10_000) == deal == Deal.parse(deal.typed, most=10_000)


@pytest.mark.parametrize("text", ["", "coin", "1", "52 1.5 2", "52 dice", "10001"])
def test_other_deals_are_refused(text):
    with pytest.raises(InputError):
        Deal.parse(text, most=10_000)
