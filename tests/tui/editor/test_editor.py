import os

import pytest
from textual import events

from tests.tui.driving import driven, screen_text, until
from wartui.editor import SetupEditor
from wartui.editor.draft import Draft
from wartui_engine.war import OPTIONS
from wartui_engine.war.presets import PRESETS
from wartui_engine.war.setup import Setup


async def enter(pilot, name, *keys):
    pilot.app.screen.fields[name].control.focus()
    await pilot.pause()
    await pilot.press(*keys)


def chosen(pilot):
    assert not isinstance(pilot.app.screen, SetupEditor)
    return pilot.app.pane.setup, pilot.app.pane.seed


@pytest.mark.parametrize(
    "setup",
    [
        *(preset.setup for preset in PRESETS.values()),
        Setup(a="AS K rest", b="7", ranks=8, shuffle=True, low_beats_high=True),
        Setup(a_pile="1 3", b="2", won_cards="reshuffle"),
    ],
)
def test_an_untouched_draft_changes_nothing(setup):
    assert Draft.of(setup, 7).result() == (setup, 7)


def test_a_preset_with_rules_keeps_typed_hands_and_a_deal_sets_them_aside():
    draft = Draft.of(Setup(a="A", b="K"), 7).edited("preset", "french")
    assert draft.setup == PRESETS["french"].setup
    assert draft.edited("preset", "american").setup == Setup(a="A", b="K", face_down=3)
    assert draft.edited("deal", "typed").setup == Setup(a="A", b="K")


def test_a_blank_seed_is_a_fresh_one():
    draft = Draft.of(Setup(), 7).edited("seed", "")
    assert len({draft.result()[1] for _ in range(5)}) > 1


async def test_every_option_is_shown_and_explained_at_80_by_24():
    async with driven("--seed 7") as pilot:
        await pilot.press("e")
        assert all(f" {name} " in screen_text(pilot.app) for name in OPTIONS)
        unexplained = set(OPTIONS)
        for _ in pilot.app.screen.fields:
            await pilot.press("down")
            text = screen_text(pilot.app)
            unexplained -= {name for name in OPTIONS if OPTIONS[name].explanation in text}
        assert not unexplained


async def test_choosing_a_preset_and_changing_a_rule():
    async with driven("--seed 7") as pilot:
        await pilot.press("e", "left")
        assert "✓ fair deal · 3 down · short: draw" in screen_text(pilot.app)
        await enter(pilot, "face-down", "2")
        assert "custom" in screen_text(pilot.app)
        await pilot.press("enter")
        assert chosen(pilot) == (Setup(deal="fair", face_down=2, short="draw", pickup="a-first"), 7)


async def test_a_mistake_keeps_the_text_and_the_previous_setup():
    async with driven("--seed 7 --deal fair") as pilot:
        await pilot.press("e")
        await enter(pilot, "b", "2")
        await enter(pilot, "a", *"[A,1]", "enter")
        text = screen_text(pilot.app)
        assert "[A,1]" in text
        assert "✗ A's hand: card 2: 1 among face cards" in text
        await pilot.press("escape")
        assert chosen(pilot) == (Setup(deal="fair"), 7)


async def test_keys_typed_ahead_are_all_applied():
    async with driven("--seed 7") as pilot:
        await pilot.press("e")
        await enter(pilot, "a")
        for key in ("9", "backspace", "3", "down", "4", "enter"):
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await until(pilot, lambda: pilot.app.pane.setup.typed)
        assert chosen(pilot) == (Setup(a="3", b="4"), 7)


async def test_loading_a_file(tmp_path):
    path = tmp_path / "hands"
    async with driven("--seed 7") as pilot:
        await pilot.press("e")
        pilot.app.screen.fields["file"].control.value = str(path)
        os.mkfifo(path)
        await pilot.press("enter")
        assert "✗ file" in screen_text(pilot.app)
        path.unlink()
        path.write_text("1 3 5 | 2 4")
        await pilot.press("enter")
        assert "✓ 3 v 2 cards" in screen_text(pilot.app)
        await pilot.press("enter")
        assert chosen(pilot) == (Setup(a="1 3 5", b="2 4"), 7)


async def test_pasting_two_hands_and_using_the_mouse():
    async with driven("--seed 7") as pilot:
        await pilot.press("e")
        await pilot.click("#a")
        pilot.app.post_message(events.Paste("Player 1:\n9\n2\n\nPlayer 2:\n5\n"))
        await pilot.click("#short Chooser")
        await pilot.click("#apply")
        await pilot.pause()
        assert chosen(pilot) == (Setup(a="9 2", b="5", short="last-card"), 7)


async def test_a_pasted_column_fills_one_hand_unless_it_is_a_miscounted_file():
    async with driven("--a 2 --b 3 --seed 7") as pilot:
        await pilot.press("e")
        await enter(pilot, "b")
        pilot.app.post_message(events.Paste("3\nAD\nKC\n2\nKH\nQS"))
        await until(pilot, "a count disagrees")
        pilot.app.post_message(events.Paste("9\r\nK\r\n4\r\n"))
        await until(pilot, "✓ 1 v 3 cards")
        await pilot.press("enter")
        assert chosen(pilot) == (Setup(a="2", b="9 K 4"), 7)
