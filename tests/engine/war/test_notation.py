import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wartui_engine.errors import InputError, LimitError
from wartui_engine.war.cards import JOKER
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.notation import compact, parse_hand
from wartui_engine.war.setup import Setup

LETTERS = dict(zip(range(2, 15), "23456789TJQKA", strict=True))
NAMES = LETTERS | {10: "10"}
SPELLINGS = {
    "names": lambda rank, suit: NAMES[rank],
    "letters": lambda rank, suit: LETTERS[rank].lower(),
    "suit letters": lambda rank, suit: NAMES[rank] + "SHDC"[suit],
    "suit signs": lambda rank, suit: NAMES[rank] + "♠♥♦♣"[suit],
    "suit first": lambda rank, suit: "♠♥♦♣"[suit] + NAMES[rank],
    "emoji": lambda rank, suit: NAMES[rank] + "♠♥♦♣"[suit] + "\ufe0f",
    "numbers": lambda rank, suit: str(rank),
}
PACK = [(rank, suit) for rank in LETTERS for suit in range(4)]
pack_cards = st.lists(st.sampled_from(PACK), min_size=1, max_size=12, unique=True)


@st.composite
def writings(draw, cards):
    spell = SPELLINGS[draw(st.sampled_from(sorted(SPELLINGS)))]
    separator = draw(st.sampled_from([" ", ",", ", ", ";", "\t", " ,  "]))
    return separator.join(spell(*card) for card in cards)


def ranks(cards):
    return [card.rank for card in cards]


def play_of(setup):
    """All that the engine sees of a set-up's cards."""
    dealing = dealing_of(setup)
    return ranks(dealing.cards), dealing.sizes, dealing.shuffled


@pytest.mark.parametrize(
    "text",
    [
        "A K 10 2",
        "a,k,t,2",
        "AS KH 10D 2C",
        "A♠ K♥ 10♦ 2♣",
        "♠A ♥K ♥10 ♣2",
        "AKT2",
        "ak102",
        "ASKH10D2C",
        "♠A♥K♥10♣2",
        "[14, 13, 10, 2,]",
        "['A', 'K', '10', '2']",
        "(ace; King; 10; 2)",
        "14s 13h 10d 2c",
        "A\u200b K 10 2",
        "Ace of Spades, King of Hearts, ten of diamonds, 2 of clubs",
        "spades ace hearts king diamond 10 club two",
        "ace_of_spades KingOfHearts 10-D deuce",
        "A ♠ K ♥ 10 ♦ 2 ♣",
        "♠ A K ♦ 10 2",
        "A S, K H, 10 D, 2 C",
        "SA HK D10 C2",
        "AS KH 0D 2C",
        "ASKH0D2C",
        "[('A', 'Spades'), ('K', 'Hearts'), (10, 'D'), ('Clubs', 2)]",
        "🂡 🂾 🃊🃒",
    ],
)
def test_one_hand_in_many_notations(text):
    assert ranks(parse_hand(text).cards) == [14, 13, 10, 2]


@given(st.data(), pack_cards, st.booleans())
def test_every_notation_gives_the_same_game(data, cards, shuffle):
    plain = " ".join(str(rank) for rank, _ in cards)
    text = data.draw(writings(cards))
    for tail, b in (("", "rest"), (" rest", "joker"), ("", "5 5")):
        rules = {"b": b, "shuffle": shuffle, "jokers": int(b == "joker")}
        assert play_of(Setup(a=text + tail, **rules)) == play_of(Setup(a=plain + tail, **rules))


@given(st.data(), pack_cards)
def test_a_hand_survives_being_written_out(data, cards):
    hand = parse_hand(data.draw(writings(cards)) + " joker rest")
    assert parse_hand(str(hand)) == parse_hand(compact(hand)) == hand


@given(st.lists(st.integers(0, 10**9 - 1), max_size=30))
def test_integers_stay_the_users_numbers(numbers):
    cards = parse_hand(json.dumps(numbers)).cards
    assert [str(card) for card in cards] == [str(number) for number in numbers]
    assert ranks(cards) == numbers


@given(st.text("AKQJT0123456789SHDC♠♥[], ;|-.rest\n", max_size=14) | st.text(max_size=8))
def test_any_text_is_a_hand_or_a_one_line_error(text):
    try:
        hand = parse_hand(text)
    except InputError as error:
        message = str(error)
    else:
        message = ""
        assert parse_hand(str(hand)) == hand
    assert message.isprintable()


def test_digits_are_packed_only_beside_a_packed_hand():
    assert ranks(Setup(a="AKQJ", b="5432").b.cards) == [5, 4, 3, 2]
    assert ranks(Setup(a="9876", b="5432").b.cards) == [5432]
    assert ranks(Setup(a="AK", b="10").b.cards) == [10]


@pytest.mark.parametrize("word", ["jack", "JACK", "JackH"])
def test_a_jack_is_not_three_cards_packed_together(word):
    setup = Setup(a=word, b="10")
    assert (ranks(setup.a.cards), ranks(setup.b.cards)) == ([11], [10])


def test_the_joker_tops_any_number():
    top, number = parse_hand("JOKER 999999999").cards
    assert top == JOKER
    assert top.rank > number.rank


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("A 1", "2", "A's hand: card 2: 1 among face cards"),
        ("A", "2 3 1", "B's hand: card 3: 1 among face cards"),
        ("A K", "23", "B's hand: card 1: 23 has no place"),
        ("A JK 2", "2", "card 2: 'JK' could be one card or two"),
        ("2222", "rest", "for 4 cards write 2 2 2 2"),
        ("A K", "2 345", "for 3 cards write 3 4 5"),
        ("A K S 2", "2", "card 3: 'S' is not a card"),
        ("4 aces", "rest", "card 2: 'aces' is several cards"),
        ("two Jacks", "rest", "'Jacks' is several cards"),
        ("20C", "2", "'20C' is in no pack"),
        ("9 of 3", "2", "'9 of 3' is not a card"),
        ("1S", "2", "'1S' is in no pack"),
        ("A X", "2", "card 2: 'X' is not a card"),
        ("3 -1", "2", "'-1' is not a card"),
        ("2.5", "2", "'2.5' is not a card"),
        ("1,000", "2", "looks like the end of 1,000"),
        ("[1, 2] [3]", "2", "is not a card"),
        ("rest A", "2", "at the end"),
        ("1 2 | 3", "2", "is not a card"),
        ("1" * 5000, "2", "over 9 digits"),
    ],
)
def test_mistakes_are_named_with_their_place(a, b, message):
    with pytest.raises(InputError, match=message):
        Setup(a=a, b=b)


def test_too_many_cards():
    assert len(Setup(a="2 " * 1023, b="3").typed_cards) == 1024
    for a in ("2 " * 1024, "A" * 5000, range(10**12)):
        with pytest.raises(LimitError, match="1,024"):
            Setup(a=a, b="3")
