"""The claims of "An analysis of a war-like card game"."""

from functools import cache

import numpy as np

from tests.engine.peer_pressure import reference
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import PHI, Position, judge, parse_owners, tablebase


def test_with_four_cards_or_fewer_numbers_decide_and_then_the_top_card():
    for position in map(parse_owners, reference.up_to(4)):
        alice, bob = ((len(hand), hand[-1:]) for hand in (position.alice, position.bob))
        assert judge(position).verdict == ("alice" if alice > bob else "bob")


def test_one_position_of_five_cards_is_undecided():
    positions = map(parse_owners, reference.every_position(5))
    undecided = {position for position in positions if judge(position).verdict == "neither"}
    assert undecided == {Position([1, 2, 4], [3, 5]), Position([3, 5], [1, 2, 4])}


def test_monotonicity_lemma_on_values_that_do_not_assume_it():
    value = reference.HighsSolver().value
    for owners in reference.up_to(8):
        for place in range(len(owners)):
            start, rest = owners[:place], owners[place:]
            better = [start + "A" + rest]
            if rest.startswith("B"):
                better += [start + "A" + rest[1:], start + rest[1:]]
            if rest.startswith("AB"):
                better.append(start + "BA" + rest[2:])
            assert min(map(value, better)) >= value(owners) - 1e-9


def test_monotonicity_lemma_on_every_position_of_sixteen_cards():
    hands = np.arange(1 << 16)
    values = tablebase.values(hands, 16, Job())
    for place in range(15):
        assert (values[hands | 1 << place] >= values - 1e-9).all()
        outranked = hands[hands >> place & 3 == 1]
        assert (values[outranked ^ 3 << place] >= values[outranked] - 1e-9).all()


@cache
def lemma_strategy_wins(position, unplayed=()):
    """Alice plays each of her cards once, from the lowest up, and then starts again."""
    if position.winner:
        return position.winner == "alice"
    card, *unplayed = unplayed or position.alice
    return all(
        lemma_strategy_wins(position.battle(card, reply).after, tuple(unplayed))
        for reply in position.bob
    )


def test_the_strategy_for_many_cards_beats_every_reply():
    positions = map(parse_owners, reference.up_to(10))
    many = [position for position in positions if len(position.alice) > PHI * len(position.bob)]
    assert len(many) > 400
    assert all(map(lemma_strategy_wins, many))


def test_a_captured_card_must_wait_for_the_next_pass():
    position = Position([1, 2, 3, 4, 5], [6, 7, 8])
    for reply in (6, 7, 1):
        position = position.battle(position.alice[0], reply).after
    assert position == Position([1, 4, 5], [2, 8])
    assert judge(position).winning_cards == (4,)


def test_the_strategy_for_high_cards_wins_exactly_when_the_lemma_says():
    for alice in range(1, 6):
        for bob in range(1, 9):
            position = parse_owners("B" * bob + "A" * alice)
            assert lemma_strategy_wins(position) == (bob < PHI * alice)


def test_playing_the_unbeatable_cards_first_beats_every_reply():
    rulings = (judge(parse_owners(owners)) for owners in reference.up_to(10))
    won = [
        ruling.position
        for ruling in rulings
        if (ruling.verdict, ruling.ground) == ("alice", "top-cards")
    ]
    assert len(won) > 100
    for position in won:
        unbeatable = tuple(card for card in position.alice if card > position.bob[-1])
        assert lemma_strategy_wins(position, unbeatable)
