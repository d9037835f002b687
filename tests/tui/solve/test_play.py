import re
import shlex

import pytest
from textual import events

from tests.tui.driving import app_for, driven, screen_text, settled, until
from wartui.solve.game import numbers, table
from wartui.text.match import RULES
from wartui_engine.errors import InputError
from wartui_engine.peer_pressure import Opponent, Player, solve

TEENS = "--position '1 3 12 17 vs 2 11 13 45' --seed 1 --view play"
LOST_GAME = "--position BAABBABAAB --opponent beginner --battles 9v5,8v10,6v1,5v8,3v4,2v3,1v2"


@pytest.fixture(autouse=True)
def quick_battles(monkeypatch):
    monkeypatch.setattr(table, "_FRAME_SECONDS", 0.001)
    monkeypatch.setattr(table, "_PAUSE_SECONDS", {})


def match_of(pilot):
    return pilot.app.pane.views["play"].match


def played(pilot):
    return [turn.card for turn in match_of(pilot).turns]


async def press(pilot, *keys):
    """The screen once each key has had its effect, and any battle has been played out."""
    for key in (None, *keys):
        await pilot.press(*[key] if key else [])
        await settled(pilot)
        await until(
            pilot, lambda: not any(t.is_animating for t in pilot.app.query(table.MatchTable))
        )
    return screen_text(pilot.app)


async def play(pilot, card):
    before = len(played(pilot))
    screen = await press(pilot, *str(card))
    return screen if len(played(pilot)) > before else await press(pilot, "enter")


def place_of(screen, text):
    row = next(row for row, line in enumerate(screen.splitlines()) if text in line)
    return screen.splitlines()[row].index(text), row


async def test_the_way_in_gives_the_rules_and_a_fair_game_with_its_odds_hidden():
    async with driven("--seed 7") as pilot:
        screen = await press(pilot, "P")
        assert all(rule in screen for rule in RULES)
        screen = await press(pilot, "enter")
        match = match_of(pilot)
        assert (match.deal.size, match.opponent) == (10, Opponent.BEGINNER)
        assert 0.35 <= solve(match.deal).value <= 0.65
        assert "%" not in screen
        assert "esc leave" in screen.splitlines()[-1]
        assert "Your chance is 42%. Safest mix:" in await press(pilot, "i")
        assert "%" not in await press(pilot, "i")


async def test_the_menu_chooses_size_and_opponent_and_offers_only_what_can_play():
    async with driven("--view play") as pilot:
        screen = await press(pilot, "up", "right", "right")
        assert "[Perfect]" in screen
        await pilot.click(offset=place_of(screen, "52"))
        screen = await press(pilot)
        assert ("[52]" in screen, "[Strong]" in screen, "Perfect" in screen) == (True, True, False)
        assert "from 5 to 10,000, not '4'" in " ".join(
            (await press(pilot, "e", "4", "enter")).split()
        )
        assert "41 cards · strong opponent" in await press(pilot, "1", "enter", "enter")


async def test_a_number_plays_its_card_and_waits_only_if_it_could_go_on():
    async with driven(TEENS) as pilot:
        assert "Press enter for the 1, or go on to 12 or 17" in await press(pilot, "1")
        await press(pilot, "2")
        assert played(pilot) == [12]
        await press(pilot, "3", "enter")
        assert played(pilot) == [12, 3]
        await press(pilot, "1", "backspace", "enter", "1", "enter")
        assert played(pilot) == [12, 3, 1]
        assert pilot.app.pane.pane_name == "solve"


async def test_no_digit_of_a_card_that_is_not_held_plays_another(monkeypatch):
    monkeypatch.setattr(numbers, "_PAUSE_SECONDS", 60)
    async with driven(TEENS) as pilot:
        assert "You do not hold the 13" in await press(pilot, "1", "3")
        assert "You do not hold the 43" in await press(pilot, "4", "3")
        assert played(pilot) == []
        await press(pilot, "3")
        assert played(pilot) == [3]
    async with driven("--position '12 17 vs 1 45' --view play") as pilot:
        assert "You do not hold the 1." in await press(pilot, "1", "enter")


async def test_negative_numbers_arrows_and_clicks_play_too():
    async with driven("--position '-3 10 12 20 vs -1 11 15 16' --view play --seed 1") as pilot:
        await press(pilot, "minus", "3")
        assert "Press enter to play the 20" in await press(
            pilot, "right", "right", "right", "right"
        )
        screen = await press(pilot, "enter")
        for _ in range(2):
            await pilot.click(offset=place_of(screen, "│10"))
        await press(pilot)
        assert played(pilot) == [-3, 20, 10]


async def test_cards_typed_ahead_are_all_played():
    async with driven("--position '1 2 3 4 5 6 vs 7 8 9' --view play") as pilot:
        await press(pilot)
        for key in "123":
            pilot.app.post_message(events.Key(key, key))
        await until(pilot, lambda: len(played(pilot)) == 3)
        assert played(pilot) == [1, 2, 3]


async def test_a_battle_is_seen_to_happen_and_the_cards_keep_their_places(monkeypatch):
    async with driven("--opponent beginner --seed 7") as pilot:
        before = await press(pilot)
        assert "░░░░" in before
        monkeypatch.setattr(table, "_PAUSE_SECONDS", {table._SHOWN: 60})
        await pilot.press("8")
        await until(pilot, "The 10 beats your 8")
        assert re.search(r"│ < ┃", screen_text(pilot.app))
        await settled(pilot)
        await pilot.press("backspace")
        after = await press(pilot)
        assert place_of(after, "│9") == place_of(before, "│9")
        assert place_of(after, "│8") == (place_of(before, "│8")[0], place_of(before, "│7")[1])


@pytest.mark.parametrize("cards", [5, 16, 26, 52, 104, 250])
async def test_every_card_is_in_sight_at_80_by_24(cards):
    async with driven(f"--opponent strong --cards {cards} --seed 1") as pilot:
        on_table = "\n".join((await press(pilot)).splitlines()[3:-4])
        assert set(map(int, re.findall(r"\d+", on_table))) == set(range(1, cards + 1))


async def test_a_larger_deck_scrolls_to_the_card_typed():
    async with driven("--puzzle easy --cards 2000 --seed 1") as pilot:
        assert "Showing 1 to " in await press(pilot)
        hand = match_of(pilot).position.alice
        assert f">{hand[-1]}" in await press(pilot, "left")
        start = next(str(card)[:3] for card in hand if card > 1000 and card // 10 not in hand)
        assert f">{start}" in await press(pilot, *start)


async def test_escape_leads_to_the_menu_where_digits_are_panes_and_the_game_waits():
    async with driven(TEENS) as pilot:
        assert "[Go on]" in await press(pilot, "3", "escape")
        await press(pilot, "1")
        assert pilot.app.pane.pane_name == "step"
        await press(pilot, "P", "enter", "1", "2")
        assert played(pilot) == [3, 12]


async def test_a_slip_in_a_puzzle_offers_to_take_back_and_the_hint_solves_it():
    async with driven("--puzzle hard --cards 8 --seed 1") as pilot:
        assert "even showing each card first. Only one card keeps it" in await press(pilot)
        match = match_of(pilot)
        wrong = next(card for card in match.position.alice if card != match.cut.lowest_high)
        assert re.search("That let the win slip. +u take back +Z resign", await play(pilot, wrong))
        assert "┃cut" in await press(pilot, "u", "i")
        while not match_of(pilot).winner:
            screen = await play(pilot, match_of(pilot).cut.lowest_high)
            assert "cut" not in screen
        assert "Solved!" in screen
        assert "Won 1 of 1" in await press(pilot, "n")
        assert match_of(pilot).deal != match.deal


async def test_giving_up_on_a_puzzle_tells_its_answer():
    async with driven("--position ABAAB --opponent face-up") as pilot:
        assert "You could still force a win, by playing the 3." in await press(pilot, "Z")
        await press(pilot, "u", "1")
        assert "could still" not in await press(pilot, "Z")


async def test_a_lost_game_can_be_resigned_and_even_that_taken_back():
    async with driven("--position AABAB --battles 4v5 --side alice") as pilot:
        assert "The computer is now sure to win." in await press(pilot)
        assert "You resigned. Your chance was 50% at the start." in await press(pilot, "Z")
        assert "Won" not in await press(pilot, "u", "u")
        assert played(pilot) == []


async def test_the_review_opens_on_the_costliest_card_and_leads_to_its_position():
    async with driven(LOST_GAME) as pilot:
        assert "You lose." in await press(pilot, "1")
        screen = await press(pilot, "enter")
        assert "Battle 1: your 9 beat the 5. Your chance went from 42% to 68%." in screen
        assert "playing the 9 cost you 29 points" in screen
        assert "The beginner plays its highest card" in screen
        assert "playing the 8 gained you" in await press(pilot, "right")
        await press(pilot, "enter")
        assert pilot.app.pane.view_name == "position"
        assert pilot.app.pane.history.position == match_of(pilot).battles[1].before
        assert "Battle 2: your 8" in await press(pilot, "P")


async def test_a_stray_key_does_not_end_a_game_and_escape_leads_back_to_it():
    async with driven("--opponent beginner --seed 7") as pilot:
        await press(pilot, "2")
        for key in "nrX":
            assert "This game is not over" in await press(pilot, key)
            await press(pilot, "enter")
            assert played(pilot) == [2]
        assert "Type the number of your card" in await press(pilot, "t", "escape")
        await press(pilot, "n", "down", "enter")
        assert played(pilot) == []


async def test_the_export_has_a_row_for_each_battle_and_the_chart():
    async with driven(LOST_GAME) as pilot:
        await press(pilot)
        made = pilot.app.pane.view.export()
    assert made.columns()["card"] == [9, 8, 6, 5, 3, 2, 1]
    assert made.formats[".png"]().startswith(b"\x89PNG")


async def test_the_copied_command_reopens_the_game_with_the_computers_next_card():
    async with driven("--opponent strong --cards 30 --seed 3") as pilot:
        await press(pilot, *["right", "enter"] * 3, "u", "y")
        match, command = match_of(pilot), pilot.app.clipboard
    async with driven(shlex.join(shlex.split(command)[1:])) as pilot:
        await press(pilot)
        assert match_of(pilot).turns == match.turns
        assert match_of(pilot).committed == match.committed


async def test_the_position_views_cards_can_be_played_from_either_side():
    async with driven("--position '10 30 40 vs 20 50'") as pilot:
        assert "[The Position view's cards]" in await press(pilot, "P")
        assert "Bob has no forced win here" in await press(pilot, *"jljlll", "enter")
        await press(pilot, "up", "left", "enter")
        match = match_of(pilot)
        assert (str(match.deal), match.user) == ("10 30 40 vs 20 50", Player.BOB)
        await press(pilot, "X")
        assert (match_of(pilot).deal, match_of(pilot).user) == (match.deal, Player.ALICE)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--opponent perfect --cards 52", "at most 32 cards"),
        ("--opponent strong --cards 4", "from 5 to 10,000"),
        ("--puzzle easy --position AABAB", "--opponent face-up"),
        ("--puzzle easy --side bob", "its own side"),
        ("--opponent face-up --position AABAB", "no forced win"),
        ("--side bob --battles 3v1", "--battles"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_at_launch(options, words):
    with pytest.raises(InputError, match=words):
        app_for(options)
