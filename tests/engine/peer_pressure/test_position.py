import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.peer_pressure import reference
from wartui_engine.errors import InputError, LimitError
from wartui_engine.peer_pressure import (
    OPENING,
    PHI,
    Dealing,
    Player,
    Position,
    parse_hands,
    parse_owners,
    parse_position,
    parse_ratio,
    percent,
    random_deal,
)


@pytest.mark.parametrize(
    "text",
    [
        "AABAB",
        " a a b a b\n",
        "A,A,B,A,B",
        "1 2 4 vs 3 5",
        "4,2,1 VS. 5,3",
        "1, 2, 4 against 3, 5",
        "[1, 2, 4,] | [3, 5]",
        "1;2;4 / +3\t05",
    ],
)
def test_every_way_of_writing_the_opening(text):
    assert parse_position(text) == OPENING == Position([1, 2, 4], [3, 5])


@given(st.sets(st.integers(-(10**30), 10**30), min_size=1, max_size=12), st.integers(0, 12))
def test_a_position_reads_back_from_its_own_text(cards, held):
    position = Position(list(cards)[:held], list(cards)[held:])
    assert parse_position(str(position)) == position
    assert parse_owners(position.owners).owners == position.owners


@given(st.text("AB12 ,-|vs[x\n\x1b²"))
def test_any_text_is_a_position_or_one_line_of_error(text):
    try:
        outcome = str(parse_position(text))
    except InputError as error:
        outcome = str(error)
    assert outcome.isprintable()


@pytest.mark.parametrize(
    ("alice", "bob", "cause"),
    [
        ("1 2", "2 3", "Card 2 appears more than once"),
        ("1 1", "3", "Card 1 appears more than once"),
        ("1 K", "3", "Alice's hand: 'K' is not a whole number"),
        ("1", "2.5", "Bob's hand: '2.5' is not a whole number"),
        ("1,000", "3", "one card or two"),
        ("9" * 5000, "3", "too long"),
        ("", " ", "Both hands are empty"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_hands_name_the_cause(alice, bob, cause):
    with pytest.raises(InputError, match=cause):
        parse_hands(alice, bob)


@pytest.mark.parametrize(
    ("text", "cause"), [("AABC", "'C' is not"), ("1 2 3", "found 1"), ("1|2|3", "found 3")]
)
def test_bad_positions_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_position(text)


def test_a_position_holds_ten_thousand_cards_and_no_more():
    assert parse_owners("AB" * 5000).size == 10_000
    with pytest.raises(LimitError, match="10,000"):
        parse_owners("AB" * 5000 + "A")
    with pytest.raises(LimitError, match="10,000"):
        random_deal(10**12)


def test_battles_follow_the_rules():
    for owners in reference.up_to(6):
        position = parse_owners(owners)
        found = [
            [position.battle(card, reply).after.owners for reply in position.bob]
            for card in position.alice
        ]
        assert found == reference.next_positions(owners)


def test_a_battle_keeps_the_users_numbers():
    battle = parse_hands("-7 40", "10").battle(40, 10)
    assert battle.after == Position([-7, 10], [])
    assert battle.winner is battle.after.winner is Player.ALICE
    assert str(battle) == "Alice's 40 beats 10: Alice takes 10, and 40 leaves the game."
    with pytest.raises(InputError, match="Alice does not hold 10"):
        battle.before.battle(10, 40)


def test_editing():
    assert str(OPENING.moved(3)) == "1 2 3 4 vs 5"
    assert str(OPENING.added(Player.BOB)) == "1 2 4 vs 3 5 6"
    assert str(OPENING.without(2).swapped()) == "3 5 vs 1 4"
    with pytest.raises(InputError, match="not in play"):
        OPENING.moved(9)


@pytest.mark.parametrize(
    ("cards", "ratio", "held"), [(52, 1, 26), (5, 1, 3), (20, 1.5, 12), (4, 100, 3), (4, 0.01, 1)]
)
def test_split_deals_have_fixed_hands(cards, ratio, held):
    position = random_deal(cards, ratio, seed=1)
    assert (len(position.alice), position.size) == (held, cards)
    assert position == random_deal(cards, ratio, seed=1)


def test_coin_deals_vary_around_the_ratio():
    held = [len(random_deal(100, 3, Dealing.COIN, seed).alice) for seed in range(200)]
    assert sum(held) / 200 == pytest.approx(75, abs=1)
    assert len(set(held)) > 10


def test_ratios():
    assert [parse_ratio(text) for text in ("1.5", "3:2", " 3 / 2", "Phi")] == [1.5, 1.5, 1.5, PHI]
    for text in ("", "x", "1:0", "0", "-1", "nan", "inf", "1:2:3"):
        with pytest.raises(InputError, match="ratio"):
            parse_ratio(text)


def test_percent_never_rounds_to_a_certainty():
    chances = (0, 1e-300, 0.0004, 0.001, 0.5, 0.36099, 0.9996, 1 - 2**-53, 1)
    shown = ["0%", "<0.1%", "<0.1%", "0.1%", "50%", "36.1%", ">99.9%", ">99.9%", "100%"]
    assert [percent(chance) for chance in chances] == shown
    assert [percent(chance, 0) for chance in (0.004, 0.26, 0.996)] == ["<1%", "26%", ">99%"]
