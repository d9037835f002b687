import json

import pytest
from hypothesis import given

from tests.engine.war.set_ups import decks, more_players, set_ups, typed, uneven_decks
from wartui_engine.errors import InputError
from wartui_engine.war import with_options
from wartui_engine.war.presets import PRESETS
from wartui_engine.war.reproducing import arguments, setup_from_json, setup_to_json
from wartui_engine.war.setup import Setup


def test_options_are_read_as_people_type_them():
    texts = {"--face-down": " 3", "won_cards": "Reshuffle", "low-beats-high": "yes"}
    expected = Setup(face_down=3, won_cards="reshuffle", low_beats_high=True, max_rounds=2000)
    assert with_options(Setup(max_rounds=2000), texts) == expected


def test_explicit_options_override_a_preset():
    changed = with_options(Setup(), {"face-down": "1", "preset": "codingame"})
    assert changed == Setup(deal="fair", short="draw", pickup="a-first")


def test_typed_hands_replace_a_presets_deal_and_keep_its_deck_for_rest():
    french = {"preset": "french", "a": "A K"}
    assert with_options(Setup(), french | {"b": "2"}) == Setup(a="A K", b="2")
    assert with_options(Setup(), french | {"b": "rest"}) == Setup(a="A K", b="rest", ranks=8)


def test_a_preset_that_is_named_keeps_its_deal_for_more_players():
    assert with_options(Setup(), {"preset": "four-aces", "players": "3"}).deal == "four-aces"
    assert with_options(Setup(), {"players": "3"}).deal == "fair"


@pytest.mark.parametrize("texts", [{"a-cards": "half"}, {"a-aces": "any"}])
def test_an_uneven_deal_that_is_left_open_is_a_fair_one(texts):
    assert with_options(Setup(), texts) == Setup(deal="fair")


def test_varying_the_preset_keeps_typed_hands():
    changed = with_options(Setup(a="A", b="K", shuffle=True), {"preset": "american"})
    assert changed == Setup(a="A", b="K", shuffle=True, face_down=3)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"colour": "red"}, "a set-up option must be preset, deal, "),
        ({"preset": "german"}, "four-aces, classic, family, american, french or codingame"),
        ({"shuffle": "maybe"}, "off or on"),
        ({"ranks": "1e9"}, "1 to 1,024"),
        ({"face-down": "1", "face_down": "2"}, "given twice"),
        ({"deal": "four-aces", "a": "A", "b": "K"}, "drop one"),
        ({"ranks": "8", "a": "A", "b": "K"}, "no effect"),
    ],
)
def test_refusals(texts, message):
    with pytest.raises(InputError, match=message):
        with_options(Setup(), texts)


def test_arguments_are_the_shortest():
    assert arguments(Setup(), 7) == ["--seed", "7"]
    assert arguments(PRESETS["classic"].setup) == ["--deal", "fair"]
    assert arguments(PRESETS["codingame"].setup) == ["--preset", "codingame"]
    family_of_three = Setup(**PRESETS["family"].choices, players=3)
    assert arguments(family_of_three) == ["--preset", "family", "--players", "3"]
    assert arguments(Setup(a="A♠ 10♥", b="rest")) == ["--a", "AS,10H", "--b", "rest"]


def test_damaged_json_is_refused():
    good = json.loads(json.dumps(setup_to_json(Setup())))
    for damaged in ([], good | {"x": 1}, good | {"ranks": None}, good | {"deal": []}):
        with pytest.raises(InputError):
            setup_from_json(damaged)


def test_a_missing_key_takes_its_default():
    assert setup_from_json({"face_down": 2}) == Setup(face_down=2)


def test_giving_the_players_or_as_share_makes_the_deal_fair():
    for name, text in {"players": "2", "a-cards": "31", "a-aces": "3"}.items():
        assert with_options(Setup(), {name: text}).deal == "fair"
    assert with_options(Setup(), {"players": "3", "deal": "four-aces"}).deal == "four-aces"


@given(set_ups(decks | uneven_decks | typed | more_players))
def test_json_and_arguments_give_the_same_set_up_again(setup):
    assert setup_from_json(json.loads(json.dumps(setup_to_json(setup)))) == setup
    options = (each.partition(" ") for each in f" {' '.join(arguments(setup))}".split(" --")[1:])
    assert with_options(Setup(), {name: text or "on" for name, _, text in options}) == setup
