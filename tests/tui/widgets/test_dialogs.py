import time

from tests.tui.driving import screen_text, settled, until
from tests.tui.widgets.hosting import hosted
from wartui.widgets.dialogs import Choose, MenuItem, Prompt, SaveAs
from wartui.widgets.lines import Rows
from wartui_engine.quantities import parse_count


async def test_a_prompt_keeps_a_mistake_for_mending():
    answers = []
    async with hosted(Rows(), size=(80, 24)) as pilot:
        await pilot.app.push_screen(Prompt("Games", parse_count), answers.append)
        await pilot.press(*"2k[", "enter")
        assert "must be a whole number" in screen_text(pilot.app)
        await pilot.press("backspace", "enter")
    assert answers == [2000]


async def test_saving_replaces_a_file_only_when_told_to(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("precious")
    async with hosted(Rows(), size=(80, 24)) as pilot:
        await pilot.app.push_screen(SaveAs("Save", str(path), {".txt": lambda: "new"}))
        await pilot.press("ctrl+r", "enter", "enter", "enter")
        await settled(pilot)
        assert path.read_text() == "precious"
        await pilot.press("ctrl+r")
        await settled(pilot)
    assert path.read_text() == "new"


async def test_an_abandoned_save_leaves_no_file(tmp_path):
    path = tmp_path / "endless.txt"

    def endless():
        while True:
            time.sleep(0.01)
            yield "more"

    async with hosted(Rows(), size=(80, 24)) as pilot:
        await pilot.app.push_screen(SaveAs("Save", str(path), {".txt": endless}))
        await pilot.press("enter")
        await until(pilot, path.exists)
        await pilot.press("escape")
        await until(pilot, lambda: not path.exists())


async def test_choosing_starts_on_the_current_value():
    answers = []
    choices = [MenuItem(number, f"[{number}]") for number in range(3)]
    async with hosted(Rows(), size=(80, 24)) as pilot:
        await pilot.app.push_screen(Choose("Pick", choices, current=1), answers.append)
        await pilot.press("j", "enter")
        await pilot.app.push_screen(Choose("Pick", choices), answers.append)
        await pilot.press("escape")
    assert answers == [2, None]
