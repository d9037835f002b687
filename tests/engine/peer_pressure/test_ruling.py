import numpy as np
import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.errors import LimitError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import (
    EXAMPLES,
    OPENING,
    Ground,
    Player,
    Verdict,
    forcing,
    judge,
    parse_hands,
    parse_owners,
    random_deal,
)
from wartui_engine.peer_pressure.battles import table_of
from wartui_engine.peer_pressure.kernels import search
from wartui_engine.peer_pressure.workers import words


def outcomes(position, player, card):
    """The reference verdict after each reply to an announced card."""
    return {
        reply: reference.verdict(
            reference.after(position.owners, *map(position.cards.index, (card, reply)))
        )
        for reply in position.hand(player.other)
    }


def test_verdicts_winning_cards_and_spoilers_match_a_plain_search():
    for owners in reference.up_to(9) + reference.some_positions(100, [11, 12], seed=1):
        position = parse_owners(owners)
        ruling = judge(position)
        assert ruling.verdict == reference.verdict(owners)
        if position.winner:
            assert ruling.ground is Ground.GAME_OVER
        elif winner := ruling.verdict.winner:
            assert list(ruling.winning_cards) == [
                card
                for card in position.hand(winner)
                if set(outcomes(position, winner, card).values()) == {winner}
            ]
        else:
            for player in Player:
                for card in position.hand(player):
                    assert outcomes(position, player, card)[ruling.spoilers[player][card]] != player


def test_known_verdicts(known_answers):
    for row in reference.read_rows(known_answers("peer_pressure_verdicts.csv")):
        assert judge(parse_owners(row["owners"])).verdict == row["verdict"]


def test_the_compiled_search_agrees_with_the_table_that_uses_no_cut_off():
    job = Job()
    forcing.load("compiled_search", job)
    sampled = np.random.default_rng(1).integers(1 << 24, size=30_000).tolist()
    for size, hands in ((15, range(1 << 15)), (24, sampled)):
        guaranteed = table_of(size, job).guaranteed
        for hand in hands:
            wins = guaranteed[hand] == size - hand.bit_count()
            assert forcing.can_force_win(hand, size, job) == wins


def test_a_search_can_stop_and_carry_on_at_any_point():
    hands_of_a_close_game = [hand for hand in range(0, 1 << 20, 997) if hand.bit_count() == 12]
    guaranteed, memo, pauses = table_of(20, Job()).guaranteed, words(search.MEMO_SLOTS), 0
    for hand in hands_of_a_close_game:
        cursor, hands, *scratch = (words(search.SCRATCH_LENGTH) for _ in range(5))
        cursor[0], hands[20] = 20, hand
        while (result := search.search(20, 2, memo, cursor, hands, *scratch)) == search.OPEN:
            pauses += 1
        assert result == (guaranteed[hand] == 8)
    assert pauses > 100


@pytest.mark.parametrize(
    ("owners", "verdict", "ground", "words_used"),
    [
        ("A" * 6181 + "B" * 3819, "alice", Ground.MANY_CARDS, "from the lowest up"),
        ("A" * 6180 + "B" * 3820, "bob", Ground.HIGH_CARDS, "3,820 against 2,360"),
        ("AB" * 40 + "B" * 30 + "A" * 40, "alice", Ground.TOP_CARDS, "40 that Bob cannot beat"),
        ("AB" * 5000, "neither", Ground.INTERVALS, "interval strategy stops both"),
        ("ABAAB", "alice", Ground.SEARCH, "by playing 3."),
        ("BB", "bob", Ground.GAME_OVER, "Alice has no cards left"),
    ],
    ids=lambda value: value[:12],
)
def test_each_ground_has_its_reason(owners, verdict, ground, words_used):
    ruling = judge(parse_owners(owners))
    assert (ruling.verdict, ruling.ground) == (verdict, ground)
    assert words_used in ruling.reason


def test_reasons_use_the_users_numbers():
    ruling = judge(parse_hands("-5 0 40", "30 50"))
    assert ruling.headline == "Neither can force a win."
    assert "Bob answers Alice's -5 or 0 with 30; 40 with 50." in ruling.reason


def test_a_large_hand_that_no_argument_settles_is_refused():
    with pytest.raises(LimitError, match="only that Bob cannot force a win"):
        judge(random_deal(1000, 1.615, seed=1))


def test_the_examples_teach_what_they_say():
    rulings = {example.name: judge(example.position) for example in EXAMPLES}
    assert EXAMPLES[0].position == OPENING
    assert rulings["The one winning card"].winning_cards == (3,)
    assert rulings["Strength in numbers"].verdict is Verdict.ALICE
    assert rulings["Just short of φ"].verdict is Verdict.BOB
    assert rulings["A full deck"].ground is Ground.INTERVALS
    assert rulings["A full deck"].position.size == 52
