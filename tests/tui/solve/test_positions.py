from tests.tui.driving import driven
from tests.tui.solve.hands import answer, copied_options, position, press


async def test_a_counterexample_is_found_copied_and_opened():
    async with driven("--view positions") as pilot:
        assert "2,048" in await press(pilot)
        await answer(pilot, "s", "1-10")
        assert "No position meets the filter" in await press(pilot, "Q", "enter")
        screen = await answer(pilot, "s", "1-11")
        assert "AAAAABBBBBA" in screen
        options = copied_options(pilot)
    async with driven(options) as pilot:
        assert await press(pilot) == screen
        assert "Bob can force a win." in await press(pilot, "enter")
        assert position(pilot) == "1 2 3 4 5 11 vs 6 7 8 9 10"
        assert "500 against 500" in await press(pilot, "t")
