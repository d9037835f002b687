import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.peer_pressure import (
    EXAMPLES,
    OPENING,
    Ground,
    Player,
    Verdict,
    judge,
    parse_hands,
    parse_owners,
    random_deal,
    solve,
)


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


@pytest.mark.parametrize(
    ("owners", "verdict", "ground", "words_used"),
    [
        ("A" * 6181 + "B" * 3819, "alice", Ground.MANY_CARDS, "from the lowest up"),
        ("A" * 6180 + "B" * 3820, "bob", Ground.HIGH_CARDS, "3,820 against 2,360"),
        ("AB" * 40 + "B" * 30 + "A" * 40, "alice", Ground.TOP_CARDS, "40 that Bob cannot beat"),
        ("AB" * 5000, "neither", Ground.INTERVALS, "interval strategy stops both"),
        (
            "ABAAB",
            "alice",
            Ground.CUT,
            "Cut under the 3: Alice weighs 6.24 and Bob 5.85, so she wins by playing the 3.",
        ),
        ("AABAB", "neither", Ground.CUT, "Alice's best margin is -0.24"),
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


def test_a_large_hand_that_the_paper_does_not_settle_has_a_verdict():
    ruling = judge(random_deal(1000, 1.615, seed=1))
    assert ruling.ground is Ground.CUT
    assert ruling.cuts[Player.ALICE].wins == (ruling.verdict is Verdict.ALICE)


def test_weights_that_nearly_tie_are_written_apart():
    sentence = judge(parse_owners("B" * 987 + "A" * 610)).by_cuts
    assert "Alice weighs 1,597.001 and Bob 1,597.000," in sentence


def test_the_examples_teach_what_they_say():
    rulings = {example.name: judge(example.position) for example in EXAMPLES}
    assert EXAMPLES[0].position == OPENING
    assert rulings["The one winning card"].winning_cards == (3,)
    assert rulings["Strength in numbers"].verdict is Verdict.ALICE
    assert rulings["Just short of φ"].verdict is Verdict.BOB
    assert rulings["A full deck"].ground is Ground.INTERVALS
    assert rulings["A full deck"].position.size == 52


def test_a_large_result_is_short_in_a_notebook():
    solution = solve(random_deal(2000, seed=1))
    assert repr(solution).startswith("<Solution: Neither can force a win.")
    assert len(repr(solution)) + len(repr(solution.ruling)) < 400
