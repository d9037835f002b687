import random
from decimal import Decimal, localcontext

import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.peer_pressure import Player, Position, parse_owners, parse_position
from wartui_engine.peer_pressure.cuts import (
    all_cuts,
    best_cut,
    can_force_win,
    guaranteed_battles,
    outnumbers,
    spoiling_reply,
    verdict_of,
    winning_cards,
)

ALICE, BOB = Player


def agrees_with_the_search(owners):
    """On the verdict, the battles, Alice's winning cards, and Bob's reply to each other card."""
    position = parse_owners(owners)
    best, sure = best_cut(position, ALICE), reference.battles(owners)
    rows = zip(position.alice, reference.next_positions(owners), strict=True)
    winners = tuple(card for card, row in rows if all(map(reference.alice_forces_a_win, row)))

    def is_spoiled(card):
        reply = spoiling_reply(position, card)
        after = reference.after(owners, card - 1, reply - 1)
        holds = (card > reply) + reference.battles(after) <= sure
        return holds and not reference.alice_forces_a_win(after)

    return (
        best.wins == reference.alice_forces_a_win(owners)
        and guaranteed_battles(position)[ALICE] == sure
        and winning_cards(position, ALICE) == winners
        and (not best.wins or best.lowest_high in winners)
        and all(map(is_spoiled, set(position.alice) - set(winners)))
    )


@pytest.mark.parametrize("size", range(2, 15))
def test_the_theorem_and_both_strategies_agree_with_the_naive_search(size):
    positions = reference.every_position(size)[1:-1]
    assert [owners for owners in positions if not agrees_with_the_search(owners)] == []


def test_either_player_is_judged_alike():
    for owners in reference.up_to(8):
        position = parse_owners(owners)
        assert verdict_of(position) == reference.verdict(owners)
        assert guaranteed_battles(position)[BOB] == reference.battles(reference.swapped(owners))
        assert winning_cards(position, BOB) == winning_cards(position.swapped(), ALICE)


def test_known_verdicts_of_40_and_52_cards(known_answers):
    for row in reference.read_rows(known_answers("peer_pressure_verdicts.csv")):
        assert verdict_of(parse_owners(row["owners"])) == row["verdict"]


def test_the_weights_of_the_worked_example():
    cut = best_cut(parse_position("1 3 4 vs 2 5"), ALICE)
    assert (cut.lowest_high, round(cut.own_weight, 2), round(cut.rival_weight, 2)) == (
        3,
        6.24,
        5.85,
    )
    assert round(best_cut(parse_position("1 2 4 vs 3 5"), ALICE).margin, 2) == -0.24
    for cut in all_cuts(parse_owners("ABBABAAAB"), BOB):
        assert cut.margin == pytest.approx(cut.own_weight - cut.rival_weight)


def test_comparing_with_phi_is_exact_where_floats_are_not():
    pairs = [(x, y) for x in range(-9, 10) for y in range(-9, 10)]
    x, y = 1, 1
    for _ in range(90):
        x, y = x + y, x
        pairs += [(x, y), (-x, -y)]
    with localcontext(prec=100):
        phi = (1 + Decimal(5).sqrt()) / 2
        assert [outnumbers(x, y) for x, y in pairs] == [x > phi * y for x, y in pairs]


def either_side_of_the_edge(size, chance):
    """Two deals that differ in one card's owner: Alice cannot force a win, and then she can."""
    order = chance.sample(range(size), size)

    def deal(held):
        return Position(order[:held], order[held:])

    short, enough = 0, size
    while enough - short > 1:
        middle = (short + enough) // 2
        short, enough = (short, middle) if can_force_win(deal(middle), ALICE) else (middle, enough)
    return deal(short), deal(enough)


def by_the_best_cut(position):
    """Her lowest card that is high in the best cut, or her top card if none is."""
    lowest_high = best_cut(position, ALICE).lowest_high
    return position.alice[-1] if lowest_high is None else lowest_high


def winner_of(position, choose, reply):
    while not position.winner:
        card = choose(position)
        position = position.battle(card, reply(position, card)).after
    return position.winner


def test_a_thousand_cards_on_the_edge_are_played_out_as_the_theorem_says():
    chance = random.Random(1)
    short, enough = either_side_of_the_edge(1000, chance)

    def at_random(position, _card):
        return chance.choice(position.bob)

    assert winner_of(enough, by_the_best_cut, at_random) is ALICE
    assert winner_of(enough, by_the_best_cut, spoiling_reply) is ALICE
    assert winner_of(short, by_the_best_cut, spoiling_reply) is BOB
    assert winner_of(short, lambda now: chance.choice(now.alice), spoiling_reply) is BOB
