"""The claims of "An analysis of a war-like card game"."""

from functools import cache

import numpy as np

from tests.engine.peer_pressure import reference
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    PHI,
    Player,
    Position,
    interval_strategy,
    judge,
    main_lemma,
    monotonicity_lemma,
    parse_owners,
    random_deal,
    tablebase,
)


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


def test_a_position_that_the_monotonicity_lemma_prefers_is_worth_no_less():
    value, positions = (
        reference.HighsSolver().value,
        list(map(parse_owners, reference.every_position(6))),
    )
    positions += [position.without(3) for position in positions]
    pairs = [
        (one, other) for one in positions for other in positions if monotonicity_lemma(one, other)
    ]
    assert len(pairs) > 1000
    for better, worse in pairs:
        assert value(better.owners) >= value(worse.owners) - 1e-9
        assert monotonicity_lemma(worse, better, Player.BOB)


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


def assert_proves(certificate, position):
    """Checks the conditions of the paper's proof, with no help from the engine."""
    announcer, blocks = certificate.against, certificate.blocks
    assert tuple(card for block in blocks for card in block.targets) == position.hand(announcer)
    answers = [card for block in blocks for card in block.answers]
    assert len(answers) == len(set(answers))
    assert set(answers) <= set(position.hand(announcer.other))
    for block in blocks:
        if block.higher:
            assert min(block.answers) > max(block.targets)
        assert len(block.answers) > len(block.targets) * (1 / PHI if block.higher else PHI)


def test_the_papers_arguments_cover_most_positions_and_never_contradict_the_search():
    positions = [owners for owners in reference.up_to(11) if len(set(owners)) == 2]
    covered = 0
    for owners in positions:
        position, wins = parse_owners(owners), reference.alice_forces_a_win(owners)
        lemma, intervals = main_lemma(position), interval_strategy(position, Player.ALICE)
        assert not (intervals if wins else lemma)
        covered += bool(lemma or intervals)
    assert covered > 0.75 * len(positions)


def test_the_blocks_meet_the_conditions_of_the_proof():
    small = [parse_owners(owners) for owners in reference.up_to(11) if len(set(owners)) == 2]
    large = [
        random_deal(cards, ratio, seed=seed)
        for cards in (30, 300, 3000)
        for ratio in (1, 1.3, 1.55)
        for seed in range(8)
    ]
    found = [
        (certificate, position)
        for position in small + large
        for player in Player
        if (certificate := interval_strategy(position, player))
    ]
    assert len(found) > len(small + large)
    for certificate, position in found:
        assert_proves(certificate, position)


@cache
def stops_alice(blocks):
    """Whether Bob, replying only within the block of the announced card, always wins."""
    return all(
        any(
            stops_alice(tuple(sorted((*blocks[:index], following, *blocks[index + 1 :]))))
            for following in replies
        )
        for index, block in enumerate(blocks)
        for replies in reference.next_positions(block)
    )


def test_the_strategy_works_when_played_out_in_any_order():
    played = 0
    for owners in reference.some_positions(60, [10, 11, 12], seed=2):
        position = parse_owners(owners)
        if not position.winner and (certificate := interval_strategy(position, Player.ALICE)):
            games = (sorted(block.targets + block.answers) for block in certificate.blocks)
            assert stops_alice(tuple("".join(owners[card - 1] for card in game) for game in games))
            played += 1
    assert played > 20
