from functools import cache

import numpy as np
import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import PHI, Player, parse_owners, random_deal
from wartui_engine.peer_pressure.battles import table_of
from wartui_engine.peer_pressure.certificate import find_certificate
from wartui_engine.peer_pressure.kernels import compiled_census
from wartui_engine.peer_pressure.kernels.search import NO_WIN, WIN
from wartui_engine.peer_pressure.workers import words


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


@pytest.mark.parametrize("size", range(1, 21))
def test_neither_argument_is_wrong_about_any_position(size):
    hands = np.arange(1 << size)
    guaranteed = np.frombuffer(table_of(size, Job()).guaranteed, np.uint8)
    alice_wins = guaranteed == size - np.bitwise_count(hands)
    owners = np.column_stack([hands >> place & 1 == 1 for place in range(size)])
    for_alice, for_bob = words(len(hands)), words(len(hands))
    compiled_census.certify(owners, words(size), words(size), for_alice, for_bob)
    for claims, wins in ((np.array(for_alice), alice_wins), (np.array(for_bob), alice_wins[::-1])):
        assert wins[claims == WIN].all()
        assert not wins[claims == NO_WIN].any()
        assert np.isin(claims, (WIN, NO_WIN)).mean() > 0.75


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
        if (certificate := find_certificate(position, player))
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
        if not position.winner and (certificate := find_certificate(position, Player.ALICE)):
            games = (sorted(block.targets + block.answers) for block in certificate.blocks)
            assert stops_alice(tuple("".join(owners[card - 1] for card in game) for game in games))
            played += 1
    assert played > 20
