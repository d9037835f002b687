import numpy as np
import pytest

from wartui_engine.errors import InputError
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.naming import RankName, title, top_rank
from wartui_engine.war.setup import Setup


def shown(**fields):
    """A's and B's hands before any shuffle."""
    dealing = dealing_of(Setup(**fields))
    in_a = dealing.sizes[0]
    return tuple(" ".join(map(str, hand)) for hand in (dealing.cards[:in_a], dealing.cards[in_a:]))


def test_hands_from_a_notebook():
    setup = Setup(a=np.array([1, 3, 5]), b=(2, 4), face_down=np.int64(0), max_rounds=1e3)
    assert setup == Setup(a="1 3 5", b="2 4", face_down=0, max_rounds=1000)
    assert type(setup.face_down) is type(setup.max_rounds) is int
    assert hash(setup) == hash(Setup(**vars(setup)))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"ranks": 10**9}, "ranks must be a whole number from 1 to 1,024"),
        ({"ranks": 1024, "suits": 1024}, "this deck has 1,048,576"),
        ({"ranks": "13"}, "must be a number"),
        ({"ranks": True}, "ranks must be"),
        ({"ranks": None}, "ranks must be"),
        ({"face_down": 1.5}, "face-down must be"),
        ({"face_down": 26}, "0 to 25"),
        ({"max_rounds": float("nan")}, "max-rounds must be"),
        ({"short": "win"}, "short must be lose, fewer-down, last-card or draw, not 'win'"),
        ({"low_beats_high": "no"}, "True or False"),
        ({"ranks": 1}, "one-rank deck"),
        ({"ranks": 1, "suits": 1, "deal": "fair"}, "leaves B with none"),
        ({"shuffle": True}, "for typed hands"),
        ({"a": "A"}, "B's hand is missing"),
        ({"a": "", "b": ""}, "A's hand needs a card"),
        ({"a": 5, "b": "2"}, "not a hand"),
        ({"a": {1, 2}, "b": "3"}, "not a hand"),
        ({"a": [[1, 2], 3], "b": "4"}, "not one card"),
        ({"a": [1, "", 3], "b": "4"}, "card 2: '' is not one card"),
        ({"a": "A", "b": "K", "deal": "fair"}, "drop one"),
        ({"a": "A", "b": "K", "jokers": 2}, "jokers 2 has no effect"),
        ({"a": "A", "b": "K", "a_pile": "2"}, "reshuffle"),
        ({"a": "A", "b": "K", "a_pile": "rest"}, "cannot hold rest"),
        ({"a": "AAAAA", "b": "rest"}, "it has 4 × A and the hands have 5"),
        ({"a": "joker", "b": "rest"}, "raise jokers"),
        ({"a": "2S", "b": "rest", "ranks": 8}, "runs from 7 to A"),
        ({"a": "A", "b": "rest", "ranks": 20}, "use numbers"),
        ({"a": "8 7", "b": "rest", "ranks": 8}, "set lowest to 1 or 7"),
        ({"a": "1 2", "b": "rest", "ranks": 2, "suits": 1}, "leave no rest"),
    ],
)
def test_refusals(fields, message):
    with pytest.raises(InputError, match=message):
        Setup(**fields)


def test_a_deck_may_describe_typed_hands():
    assert shown(a="1 3 5", b="2 4", ranks=5, suits=1) == ("1 3 5", "2 4")


def test_four_aces_gives_a_the_top_rank():
    assert shown()[0] == "A♠ A♥ A♦ A♣"
    assert shown(jokers=2)[0] == "joker joker"
    assert shown(ranks=20, suits=2)[0] == "20 20"


@pytest.mark.parametrize(
    ("fields", "rest"),
    [
        ({"a": "5 4", "ranks": 5, "suits": 1}, "1 2 3"),
        ({"a": "A K", "ranks": 5, "suits": 1}, "10♠ J♠ Q♠"),
        ({"a": "14 13", "ranks": 5, "suits": 1}, "10 11 12"),
        ({"a": "8 7", "ranks": 8, "suits": 1, "lowest": 1}, "1 2 3 4 5 6"),
        ({"a": "0", "ranks": 3, "suits": 1, "lowest": 0}, "1 2"),
        ({"a": "A AS KD KC", "ranks": 2}, "K♠ K♥ A♦ A♣"),
    ],
)
def test_rest_is_what_the_typed_cards_leave(fields, rest):
    assert shown(b="rest", **fields)[1] == rest


def test_rest_lies_shuffled_below_typed_cards():
    dealing = dealing_of(Setup(a="A K rest", b="2 AH"))
    assert dealing.sizes == (50, 0, 2, 0)
    assert dealing.shuffled == (range(2, 50),)
    assert len(set(dealing.cards)) == 52


def test_playing_cards_get_suits_and_numbers_do_not():
    assert shown(a="A A AS 13", b="2") == ("A♥ A♦ A♠ K♥", "2♠")
    assert shown(a="14 13", b="2") == ("14 13", "2")


def test_any_position_is_a_setup():
    setup = Setup(deal="fair", ranks=8, jokers=1, won_cards="reshuffle")
    cards = dealing_of(setup).cards
    position = setup.at_position([(), cards[:3]], [cards[3:30], cards[30:]])
    dealing = dealing_of(position)
    assert (dealing.sizes, dealing.shuffled) == ((0, 27, 3, 3), ())
    assert dealing.cards == cards[3:30] + cards[:3] + cards[30:]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "four aces · 1 down"),
        ({"max_rounds": 995_000}, "four aces · 1 down · at most 995,000 rounds"),
        ({"max_rounds": 5000}, "four aces · 1 down · at most 5,000 rounds"),
        ({"deal": "fair", "ranks": 1, "suits": 6}, "fair deal · 6 cards in 1 rank · 1 down"),
        ({"jokers": 1, "face_down": 3}, "one joker · 53 cards · 3 down"),
        ({"deal": "fair", "ranks": 3, "suits": 3}, "fair deal · 9 cards in 3 ranks · 1 down"),
        (
            {"a": "1 3 5", "b": "2 4", "pickup": "a-first"},
            "3 v 2 cards · in this order · 1 down · a-first",
        ),
    ],
)
def test_titles(fields, expected):
    assert title(Setup(**fields)) == expected


def test_the_top_ranks_name():
    assert top_rank(Setup()) == RankName(14, "ace")
    assert top_rank(Setup(a="K", b="2")).counted(3) == "3 kings"
    assert top_rank(Setup(jokers=1)).with_article == "a joker"
    assert top_rank(Setup(a="11", b="2")).with_article == "an 11"
    counts = map(top_rank(Setup(a="13", b="2")).counted, (0, 1, 2, 40))
    assert list(counts) == ["no 13s", "one 13", "two 13s", "40 of the 13s"]
