import random
from statistics import mean

import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    Player,
    Position,
    balanced_deal,
    estimate_value,
    parse_owners,
    random_deal,
    solve,
)
from wartui_engine.peer_pressure.cuts import best_cut, verdict_of
from wartui_engine.peer_pressure.estimate import margins, signs_of
from wartui_engine.peer_pressure.outlook import Outlook


def given_away(position):
    """What the mix from the estimates loses to the best reply in the exact matrix."""
    mix = Outlook.of(position, Player.ALICE, 0, Job()).best_mix(Player.ALICE, position.cards[0])
    exact = solve(position)
    chances = exact.chances(Player.ALICE)
    against = (sum(mix[card] * chances[card][reply] for card in mix) for reply in position.bob)
    return exact.value - min(against)


def undecided(positions):
    return [position for position in positions if not verdict_of(position).winner]


def test_only_a_forced_result_is_exactly_0_or_1():
    edge = [random_deal(cards, 1.58, seed=seed) for cards in (100, 3000) for seed in range(6)]
    for position in [*map(parse_owners, reference.up_to(9)), *edge]:
        found, winner = estimate_value(position), verdict_of(position).winner
        if winner:
            assert found.low == found.value == found.high == (winner is Player.ALICE)
        else:
            assert 0 < found.low <= found.value <= found.high < 1


@pytest.mark.parametrize("cards", [7, 52, 10_000])
def test_the_margins_are_those_of_the_cut_theorem(cards):
    position = random_deal(cards, 1.4, seed=2)
    expected = [best_cut(position, player).margin for player in Player]
    assert margins(signs_of(position, Player.ALICE)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("cards", [9, 33, 1000])
def test_the_two_players_chances_add_up_to_1(cards):
    position = balanced_deal(cards, seed=1)
    alice, bob = (estimate_value(position, player) for player in Player)
    assert bob == estimate_value(position.swapped())
    assert (alice.value + bob.value, alice.low + bob.high) == pytest.approx((1, 1))


@pytest.mark.parametrize("cards", [*range(5, 12), 14, 17, 20])
def test_the_range_covers_95_percent(cards):
    owners = reference.every_position(cards) if cards < 12 else None
    deals = [random_deal(cards, dealing="coin", seed=seed) for seed in range(400)]
    positions = undecided(map(parse_owners, owners) if owners else deals)
    found = [(estimate_value(position), solve(position).value) for position in positions]
    assert mean(odds.low <= value <= odds.high for odds, value in found) >= 0.95


def test_the_estimate_is_near_independent_values(known_answers):
    rows = [
        row
        for row in reference.read_rows(known_answers("peer_pressure_large.csv"))
        if len(row["owners"]) >= 24
    ]
    errors = [
        estimate_value(parse_owners(row["owners"])).value - float(row["value"]) for row in rows
    ]
    assert len(errors) >= 4
    assert mean(map(abs, errors)) <= 0.015


def test_the_mix_from_the_estimates_gives_little_away():
    assert mean(given_away(balanced_deal(24, seed)) for seed in range(12)) <= 0.007


@pytest.mark.parametrize("cards", [40, 100, 400])
def test_past_exact_values_it_agrees_with_a_battle_of_looking_ahead(cards):
    for seed in range(3):
        position = balanced_deal(cards, seed)
        outlook, top = Outlook.of(position, Player.ALICE, 0, Job()), position.cards[-1]
        worth = outlook.worth(
            outlook.cards_to_try(Player.ALICE, top), outlook.best_mix(Player.BOB, top)
        )
        assert max(worth.values()) == pytest.approx(outlook.chance.value, abs=0.015)


@pytest.mark.parametrize("cards", [40, 1000])
def test_an_extra_card_helps(cards):
    position, chance = balanced_deal(cards, seed=3), random.Random(1)
    before = estimate_value(position).value
    for card in chance.sample(position.bob, 15):
        assert estimate_value(position.moved(card)).value > before


def test_a_large_deck_that_is_unlike_any_measured_has_a_wide_range():
    low, mixed = range(1, 601), range(601, 1001)
    found = estimate_value(Position([*low, *mixed[::2]], [*mixed[1::2], *range(1001, 1361)]))
    assert found.high - found.low > 0.2
