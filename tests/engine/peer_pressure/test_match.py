from collections import Counter

import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.errors import InputError, LimitError
from wartui_engine.peer_pressure import (
    OPENING,
    Match,
    Player,
    Score,
    judge,
    parse_owners,
    random_deal,
    solve,
)


def played_out(match, choose):
    while not match.winner:
        match = match.play(choose(match))
    return match


def best_card(match):
    worth = match.solution.worth(match.user)
    return max(worth, key=worth.get)


def highest_card(match):
    return match.position.hand(match.user)[-1]


def test_the_computer_commits_before_the_user_chooses():
    match = Match.start(OPENING, Player.ALICE, seed=1)
    assert {match.play(card).turns[0].battle.bob_card for card in OPENING.alice} == {
        match.committed
    }
    assert Match.start(OPENING, Player.ALICE, seed=1) == match


def test_the_computer_draws_from_the_optimal_mix():
    position = parse_owners("ABABABAB")
    drawn = Counter(Match.start(position, Player.BOB, seed).committed for seed in range(1500))
    for card, probability in solve(position).alice_mix.items():
        assert drawn[card] / 1500 == pytest.approx(probability, abs=0.04)


@pytest.mark.parametrize("user", Player)
@pytest.mark.parametrize("choose", [best_card, highest_card])
def test_the_score_is_the_expected_one_less_the_cost_of_mistakes(user, choose):
    score = Score()
    for seed in range(400):
        score = score.after(played_out(Match.start(parse_owners("ABBAABAB"), user, seed), choose))
    assert score.games == score.wins + score.losses == 400
    assert score.wins == pytest.approx(score.expected - score.cost, abs=35)
    assert score.cost == 0 or choose is highest_card


def test_a_mistake_is_costed_and_explained():
    match = Match.start(parse_owners("ABAAB"), Player.ALICE, seed=1)
    good, bad = match.play(3).turns[0], match.play(1).turns[0]
    assert good.cost == 0
    assert "keeps your forced win" in good.comment
    assert bad.cost == pytest.approx(1 - bad.worth)
    assert bad.cost > 0
    assert "3 is worth 100%" in bad.comment


def test_a_lost_computer_threatens_every_mistake():
    for owners in reference.up_to(8):
        solution = solve(parse_owners(owners))
        if solution.matrix and (winner := solution.verdict.winner):
            safe = tuple(card for card, worth in solution.worth(winner).items() if worth == 1)
            assert safe == solution.ruling.winning_cards


def test_a_lost_computer_steers_towards_a_position_in_which_the_user_can_err():
    def can_err(position):
        return not position.winner and judge(position).winning_cards != position.alice

    def traps(position, reply):
        return any(can_err(position.battle(card, reply).after) for card in position.alice)

    choices_that_mattered = 0
    for position in map(parse_owners, reference.every_position(8)):
        if position.winner or judge(position).verdict != "alice" or can_err(position):
            continue
        trapping = [reply for reply in position.bob if traps(position, reply)]
        if 0 < len(trapping) < len(position.bob):
            assert Match.start(position, Player.ALICE, seed=1).committed in trapping
            choices_that_mattered += 1
    assert choices_that_mattered > 5


def test_what_cannot_be_played_is_refused():
    with pytest.raises(LimitError, match="at most 32 cards"):
        Match.start(random_deal(33), Player.BOB)
    with pytest.raises(InputError, match="is over"):
        Match.start(parse_owners("AA"), Player.BOB)
    match = Match.start(OPENING, Player.BOB)
    with pytest.raises(InputError, match="Bob does not hold 1"):
        match.play(1)
    with pytest.raises(InputError, match="not over"):
        Score().after(match)
    with pytest.raises(InputError, match="is over"):
        played_out(match, highest_card).play(3)
