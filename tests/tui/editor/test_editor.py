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
    pilot.app.screen.go_to(name)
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
        Setup(players=6),
        Setup(players=3, deal="four-aces", max_rounds=995_000),
        Setup(a_cards=31, a_aces=3, a_pickup="high-first", max_wars=1, standoff="discard"),
        Setup(deck="1 K 3 4", players=3, ranking="one-high"),
        Setup(a="2", b="none", c="3"),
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
    async with driven("--seed 7 --players 6") as pilot:
        await pilot.press("e")
        text = screen_text(pilot.app)
        assert all(f" {name} " in text for name, option in OPTIONS.items() if option.common)
        assert " standoff " not in text
        unseen = set(OPTIONS)
        for _ in pilot.app.screen.fields:
            await pilot.press("down")
            text = " ".join(screen_text(pilot.app).replace("│", "").split())
            assert pilot.app.screen.query_one("#form").max_scroll_y == 0
            unseen -= {n for n in OPTIONS if f"▸ {n} " in text and OPTIONS[n].explanation in text}
        assert not unseen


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
        assert chosen(pilot) == (Setup(a="9 2", b="5", short="fewer-down"), 7)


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


def test_what_follows_from_other_options_goes_on_following():
    draft = Draft.of(Setup(), 7)
    assert draft.edited("players", "3").setup == Setup(players=3)
    assert draft.edited("players", "3").edited("players", "2").setup == Setup()
    assert draft.edited("a-cards", "31").shown("deal") == "fair"
    assert draft.edited("suits", "40").setup == Setup(suits=40)


def test_what_is_only_for_two_players_says_so_and_waits():
    draft = Draft.of(Setup(a_cards=31), 7).edited("players", "3")
    assert draft.why_unused("a-cards") == "Only for two players."
    assert draft.setup == Setup(players=3)
    assert draft.edited("players", "2").setup == Setup(a_cards=31)


async def test_three_pasted_hands_and_a_rule_on_another_page():
    async with driven("--seed 7") as pilot:
        await pilot.press("e")
        await enter(pilot, "players", "right")
        await enter(pilot, "c")
        pilot.app.post_message(events.Paste("7 2\n7 5\n6 9"))
        await until(pilot, "✓ 2 v 2 v 2 cards")
        await pilot.press("pageup", "right")
        await until(pilot, "More rules (1 set)")
        await pilot.press("enter")
        assert chosen(pilot) == (Setup(a="7 2", b="7 5", c="6 9", low_beats_high=True), 7)


async def test_a_file_of_one_list_is_a_deck(tmp_path):
    (tmp_path / "deck").write_text("9S\n4D\n3H\n")
    async with driven("--a 2 --b 3 --seed 7") as pilot:
        await pilot.press("e")
        pilot.app.screen.fields["file"].control.value = str(tmp_path / "deck")
        await pilot.press("enter")
        await until(pilot, "✓ one deck, 2 v 1 cards")
        assert "▸ deck" in screen_text(pilot.app)
        await pilot.press("enter")
        assert chosen(pilot) == (Setup(deck="9S 4D 3H"), 7)


@pytest.mark.parametrize(("keys", "shuffle"), [(["enter"], False), (["down", "enter"], True)])
async def test_a_sorted_hand_is_asked_about(keys, shuffle):
    async with driven("--a AKQJT9 --b rest --seed 7") as pilot:
        await pilot.press("e", "enter")
        await until(pilot, "A hand is sorted")
        await pilot.press("escape", "enter", *keys)
        await pilot.pause()
        assert chosen(pilot) == (Setup(a="AKQJT9", b="rest", shuffle=shuffle), 7)


async def test_a_long_hand_shows_its_first_card():
    hand = ",".join(map(str, range(125, 100, -1)))
    async with driven(f"--a {hand} --b 2 --max-rounds 1") as pilot:
        await pilot.press("e")
        assert " 125 124 " in screen_text(pilot.app)
        await enter(pilot, "a")
        assert " 125 124 " in screen_text(pilot.app)
        await pilot.press("end")
        await until(pilot, " 102 101")
        await pilot.press("down")
        await until(pilot, " 125 124 ")
