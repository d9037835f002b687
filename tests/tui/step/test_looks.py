import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tui.driving import app_for, driven, screen_text, snapshot_after
from wartui.step import card_art
from wartui.step.board import Board
from wartui.widgets.lines import Lines
from wartui_engine.war.cards import JOKER, PACK_RANKS, SUITS, numbered, playing_card

ODD_SETUPS = [
    "--deal fair --ranks 1024 --suits 1 --max-rounds 50 --pickup a-first",
    "--deal fair --ranks 1 --suits 1024 --face-down 25 --short last-card",
    "--deal fair --ranks 3 --suits 40 --jokers 9 --face-down 25 --won-cards reshuffle",
    "--a 1000000,7,999999,3 --b 1000000,0,5,8 --low-beats-high",
    "--a 2 --b 2 --short draw",
    "--ranks 3 --face-down 0 --max-rounds 4",
    "--players 6 --suits 30 --face-down 25 --short fewer-down --won-cards reshuffle --max-rounds 9",
    "--a 1000000,7 --b none --c 1000000,0,5 --max-wars 0 --standoff discard",
    "--a 2 --b 2 --max-wars 0 --standoff discard",
]
cards = st.one_of(
    st.builds(playing_card, st.sampled_from(PACK_RANKS), st.sampled_from(SUITS)),
    st.builds(numbered, st.integers(0, 10**6)),
    st.just(JOKER),
)


@given(cards, st.sampled_from(card_art.SIZES), st.sampled_from(["braille", "ascii"]))
def test_every_card_fills_its_size_exactly(card, size, marker):
    face = card_art.face(card, size, card_art.PLAIN, marker)
    for picture in (face, card_art.back(size, marker, card_art.label(card))):
        assert [row.cell_length for row in picture] == [size.width] * size.height


@pytest.mark.parametrize("rank", range(2, 11))
def test_a_large_card_has_its_pips(rank):
    face = card_art.face(playing_card(rank, "♥"), card_art.LARGE, card_art.PLAIN, "braille")
    assert sum(row.plain.count("♥") for row in face) == rank


@pytest.mark.parametrize("options", ODD_SETUPS)
async def test_odd_setups_stay_inside_their_widgets_at_every_size(options):
    async with driven(f"{options} --seed 1") as pilot:
        for size, keys in (((60, 16), "wl"), ((80, 24), "j"), ((120, 40), "h"), ((200, 60), "G")):
            await pilot.resize_terminal(*size)
            await pilot.press(*keys)
            for view in pilot.app.query_one(Board).query(Lines):
                if not view.size:
                    continue
                width, height = view.size
                rows = list(view.draw(width, height))
                assert len(rows) <= height, (view, size)
                assert max(map(len, rows), default=0) <= width, (view, size)
                for tiny in ((1, 1), (9, 2)):
                    list(view.draw(*tiny))


@pytest.mark.parametrize("options", ["", "--deal fair", "--won-cards reshuffle --jokers 2"])
async def test_a_whole_pack_is_on_show_at_80_by_24(options):
    async with driven(f"{options} --seed 3 --round 60") as pilot:
        hands = " ".join(screen_text(pilot.app).splitlines()[2:5])
        position = pilot.app.pane.scene.frame.position
        held = [card for hand, pile in position.players.values() for card in hand + pile]
        assert sorted(re.findall(r"\w+[♠♥♦♣]|joker", hands)) == sorted(map(str, held))


@pytest.mark.parametrize("players", range(3, 7))
async def test_every_hand_is_on_show_at_80_by_24_as_players_drop_out(players):
    async with driven(f"--players {players} --pickup high-first --seed 3 --round 8") as pilot:
        for _ in range(3):
            hands = " ".join(screen_text(pilot.app).splitlines()[1 : 1 + max(players, 4)])
            position = pilot.app.pane.scene.frame.position
            held = [str(card) for hand, _ in position.players.values() for card in hand]
            assert re.findall(r"\w+[♠♥♦♣]", hands) == held
            await pilot.press("#", *str(pilot.app.pane.scene.frame.rounds_done + 30), "enter")


@pytest.mark.parametrize(
    ("options", "size", "keys"),
    [
        ("--seed 63", (80, 24), "ai"),
        ("--seed 63", (120, 40), "wllll"),
        ("--seed 63", (200, 60), "Tai"),
        ("--players 6 --seed 3 --round 14 --max-rounds 30 --at-cap count", (80, 24), "wll"),
    ],
    ids=["small", "medium", "large-and-light", "six-players"],
)
def test_snapshot(snap_compare, options, size, keys):
    assert snap_compare(app_for(options), terminal_size=size, run_before=snapshot_after(*keys))
