import random
from collections import Counter
from itertools import pairwise
from statistics import mean

import pytest

from tests.engine.peer_pressure import reference
from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.peer_pressure import (
    OPENING,
    Grade,
    Match,
    Opponent,
    Player,
    Puzzle,
    Score,
    balanced_deal,
    parse_owners,
    random_deal,
    random_puzzle,
    solve,
)
from wartui_engine.peer_pressure.cuts import can_force_win, winning_cards

HIDDEN = [Opponent.BEGINNER, Opponent.STRONG, Opponent.PERFECT]


def played_out(match, choose):
    while not match.winner:
        match = match.play(choose(match))
    return match


def best_card(match):
    advice = match.advice()
    return max(advice, key=advice.get)


def highest_card(match):
    return match.position.hand(match.user)[-1]


def any_card(match):
    return random.Random(match.seed * 100 + len(match.turns)).choice(
        match.position.hand(match.user)
    )


# Opponents


@pytest.mark.parametrize("opponent", HIDDEN)
@pytest.mark.parametrize("position", [OPENING, random_deal(24, seed=1)], ids=["5", "24"])
def test_the_computer_commits_before_the_user_chooses(opponent, position):
    match = Match.start(position, seed=1, opponent=opponent)
    assert {match.play(card).turns[0].reply for card in position.alice} == {match.committed}
    assert Match.start(position, seed=1, opponent=opponent) == match


@pytest.mark.parametrize("opponent", [Opponent.STRONG, Opponent.PERFECT])
def test_in_a_small_game_the_computer_draws_from_the_optimal_mix(opponent):
    position = parse_owners("ABABABAB")
    starts = (Match.start(position, Player.BOB, seed, opponent=opponent) for seed in range(800))
    drawn = Counter(match.committed for match in starts)
    for card, probability in solve(position).alice_mix.items():
        assert drawn[card] / 800 == pytest.approx(probability, abs=0.05)


def test_the_default_opponent_is_the_best_that_can_play():
    assert Match.start(OPENING).opponent is Opponent.PERFECT
    assert Match.start(random_deal(33, seed=1)).opponent is Opponent.STRONG


def test_a_seed_keeps_its_deal_and_its_game():
    match = Match.start(balanced_deal(10, seed=7), seed=7, opponent=Opponent.BEGINNER)
    replies = [turn.reply for turn in played_out(match, highest_card).turns]
    assert (match.deal.owners, replies) == ("BAABBABAAB", [10, 9, 8, 7, 6])


def test_the_beginner_keeps_to_its_habits_three_times_in_four():
    kept = []
    for seed in range(40):
        start = Match.start(random_deal(16, seed=seed), seed=seed, opponent=Opponent.BEGINNER)
        battles = played_out(start, any_card).battles
        for last, battle in pairwise(battles):
            hand = battle.before.bob
            if len(hand) > 3:
                kept.append(
                    battle.bob_card == hand[-1 if last.winner is Player.BOB else len(hand) // 2]
                )
    assert mean(kept) == pytest.approx(0.79, abs=0.06)


def test_even_playing_at_random_usually_beats_the_beginner():
    starts = (Match.start(balanced_deal(10, n), seed=n, opponent="beginner") for n in range(80))
    assert mean(played_out(start, any_card).winner is Player.ALICE for start in starts) > 0.55


def test_learning_the_habits_beats_the_beginner():
    def knowing(match):
        ours, theirs, turns = match.position.alice, match.position.bob, match.turns
        usual = theirs[len(theirs) // 2 if turns and turns[-1].card > turns[-1].reply else -1]
        return next((card for card in ours if card > usual), ours[0])

    starts = [Match.start(balanced_deal(16, n), seed=n, opponent="beginner") for n in range(30)]
    games = [played_out(start, knowing) for start in starts]
    assert mean(game.winner is Player.ALICE for game in games) > 0.8
    assert mean(game.review().skill for game in games) > 0.2


@pytest.mark.parametrize("cards", [12, 60, 2000])
def test_the_computer_never_lets_a_forced_win_go(cards):
    position = random_puzzle(cards, Grade.HARD, seed=1).position
    match = Match.start(position, Player.BOB, seed=1, opponent=Opponent.STRONG)
    for _ in range(5):
        assert match.is_hopeless
        match = match.play(any_card(match))
    assert can_force_win(match.position, Player.ALICE)


def test_a_lost_computer_threatens_every_mistake():
    for owners in reference.up_to(8):
        solution = solve(parse_owners(owners))
        if solution.matrix and (winner := solution.verdict.winner):
            safe = tuple(card for card, worth in solution.worth(winner).items() if worth == 1)
            assert safe == solution.ruling.winning_cards


def test_so_it_does_in_a_game_of_estimates():
    puzzle = random_puzzle(40, Grade.HARD, seed=2)
    match = Match.start(puzzle.position, seed=1)
    for card in puzzle.position.alice[::3]:
        assert (match.play(card).turns[0].cost > 0) == (card not in puzzle.winning_cards)


def test_a_lost_computer_steers_towards_a_position_in_which_the_user_can_err():
    def can_err(position):
        return not position.winner and winning_cards(position, Player.ALICE) != position.alice

    def traps(position, reply):
        return any(can_err(position.battle(card, reply).after) for card in position.alice)

    choices_that_mattered = 0
    for position in map(parse_owners, reference.every_position(8)):
        if position.winner or can_err(position):
            continue
        trapping = [reply for reply in position.bob if traps(position, reply)]
        if 0 < len(trapping) < len(position.bob):
            assert Match.start(position, Player.ALICE, seed=1).committed in trapping
            choices_that_mattered += 1
    assert choices_that_mattered > 5


def test_in_a_large_deck_any_run_may_be_played():
    position = balanced_deal(3000, seed=1)
    assert len({Match.start(position, seed=seed).committed for seed in range(5)}) >= 3


# Deals and puzzles


@pytest.mark.parametrize("cards", [*range(5, 14), 20, 23, 24])
def test_deals_are_balanced(cards):
    for seed in range(6):
        position = balanced_deal(cards, seed)
        assert position.cards == tuple(range(1, cards + 1))
        assert 0.35 <= solve(position).value <= 0.65


def test_a_full_deck_is_dealt_evenly():
    assert {len(balanced_deal(52, seed).alice) for seed in range(10)} == {26}


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize("cards", [10, 16, 52, 1000])
def test_a_puzzle_has_its_grade_and_a_card_that_loses(cards, grade):
    puzzle = random_puzzle(cards, grade, seed=1)
    assert (puzzle.position.size, puzzle.grade) == (cards, grade)
    assert 0 < len(puzzle.winning_cards) < len(puzzle.position.alice)


def test_a_small_deck_gives_the_nearest_grade():
    puzzles = {random_puzzle(5, grade, seed=1) for grade in Grade}
    assert all(0 < len(puzzle.winning_cards) < len(puzzle.position.alice) for puzzle in puzzles)
    assert (
        str(Puzzle(parse_owners("ABAAB"))) == "Hard puzzle of 5 cards: 1 of your 3 keeps the win."
    )


@pytest.mark.parametrize("cards", [5, 14, 120])
def test_following_the_hint_solves_a_puzzle(cards):
    start = Match.start(random_puzzle(cards, "hard", 3).position, opponent=Opponent.FACE_UP)
    match = played_out(start, lambda match: match.cut.lowest_high)
    assert match.winner is Player.ALICE
    assert str(match.review()) == "Every card kept your forced win."


def test_one_slip_loses_a_puzzle_whatever_follows():
    def can_still_win(match):
        if match.winner:
            return match.winner is match.user
        return any(can_still_win(match.play(card)) for card in match.position.alice)

    puzzle = random_puzzle(8, Grade.HARD, seed=1)
    start = Match.start(puzzle.position, opponent=Opponent.FACE_UP)
    for card in puzzle.position.alice:
        match, wins = start.play(card), card in puzzle.winning_cards
        assert can_still_win(match) == wins == (not match.is_hopeless)
        assert ("let your forced win slip" in match.turns[0].comment) == (not wins)


# Resigning, taking back and taking up


def test_resigning_loses_and_can_be_taken_back():
    match = Match.start(random_deal(10, seed=1), seed=1).play(random_deal(10, seed=1).alice[0])
    assert match.resign().winner is Player.BOB
    assert match.resign().review().won is False
    assert match.resign().take_back() == match


def test_after_taking_back_the_computer_draws_again():
    match, drawn = Match.start(OPENING, seed=1), set()
    for _ in range(10):
        match = match.play(1).take_back()
        assert (match.position, match.turns) == (OPENING, ())
        drawn.add(match.committed)
    assert drawn == {3, 5}


@pytest.mark.parametrize("opponent", HIDDEN)
def test_a_game_can_be_taken_up_from_its_battles(opponent):
    match = Match.start(balanced_deal(24, seed=1), Player.BOB, seed=5, opponent=opponent)
    for _ in range(4):
        match = match.play(any_card(match))
    match = match.take_back()
    again = Match.start(
        match.deal, Player.BOB, match.seed, opponent=opponent, battles=match.battles
    )
    assert (again.turns, again.committed) == (match.turns, match.committed)


# The review


@pytest.mark.parametrize("user", Player)
@pytest.mark.parametrize("opponent", [Opponent.BEGINNER, Opponent.PERFECT])
def test_luck_averages_out_so_the_score_is_the_expected_one_plus_skill(user, opponent):
    score = Score()
    for seed in range(300):
        start = Match.start(parse_owners("ABBAABAB"), user, seed, opponent=opponent)
        score = score.after(played_out(start, highest_card))
    assert score.games == score.wins + score.losses == 300
    assert score.wins == pytest.approx(score.expected + score.skill, abs=26)


@pytest.mark.parametrize("opponent", [Opponent.BEGINNER, Opponent.STRONG])
def test_the_review_of_a_full_deck_adds_up_and_says_what_is_estimated(opponent):
    match = played_out(Match.start(balanced_deal(52, 1), seed=1, opponent=opponent), any_card)
    review = match.review()
    changes = review.skill + review.gift + review.luck
    assert review.odds[0].value + changes == pytest.approx(float(review.won))
    assert review.costliest.cost == max(turn.cost for turn in match.turns)
    assert "about" in review.summary[0]
    assert review.summary[-1] == "With over 22 cards in play, chances are estimates."
    assert review.columns()["estimated"][0] is True


def test_the_beginners_slips_are_a_gift_and_not_the_users_skill():
    match = Match.start(balanced_deal(10, seed=7), seed=7, opponent=Opponent.BEGINNER)
    match = match.play(2).play(3)
    assert match.odds.value == 0
    turns = [match.play(card).turns[-1] for card in match.position.hand(match.user)]
    assert len({turn.gift for turn in turns}) == 1
    assert turns[0].gift > 0.5
    by_best_mix = sum(match.advice()[turn.card] * turn.skill for turn in turns)
    assert by_best_mix == pytest.approx(0)
    assert "The beginner's slips gave you" in str(match.play(turns[0].card).review())


@pytest.mark.parametrize("cards", [12, 30, 300])
def test_best_play_costs_nothing(cards):
    match = Match.start(balanced_deal(cards, seed=2), seed=1, opponent=Opponent.STRONG)
    for _ in range(5):
        match = match.play(best_card(match))
    assert match.review().skill == pytest.approx(0, abs=1e-6)
    assert "None of your cards was a mistake" in str(match.review())


def test_a_mistake_is_costed_and_explained_in_ordinary_words():
    match = Match.start(parse_owners("ABAAB"), Player.ALICE, seed=1)
    good, bad = match.play(3).turns[0], match.play(1).turns[0]
    assert good.comment == "Playing the 3 kept your forced win."
    assert bad.cost == pytest.approx(1 - match.solution.worth(Player.ALICE)[1])
    assert bad.comment == "Playing the 1 cost you 50 points: the 3 would have kept your forced win."


@pytest.mark.parametrize("opponent", Opponent)
def test_every_turn_has_a_comment_even_in_a_lost_game(opponent):
    deal = random_puzzle(9, Grade.HARD, seed=1).position
    games = [played_out(Match.start(deal, seed=n, opponent=opponent), any_card) for n in range(20)]
    comments = {turn.comment for game in games for turn in game.turns}
    assert "The game was already lost." in comments


def test_what_cannot_be_played_is_refused():
    with pytest.raises(LimitError, match="at most 32 cards"):
        Match.start(random_deal(33), opponent=Opponent.PERFECT)
    with pytest.raises(InputError, match="is over"):
        Match.start(parse_owners("AA"), Player.BOB)
    with pytest.raises(InputError, match="no forced win"):
        Match.start(OPENING, opponent=Opponent.FACE_UP)
    with pytest.raises(InputError, match="from 5 to 10,000"):
        balanced_deal(4)
    with pytest.raises(LimitError, match="from 5 to 10,000"):
        random_puzzle(10_001)
    match = Match.start(OPENING, Player.BOB)
    with pytest.raises(InputError, match="Bob does not hold 1"):
        match.play(1)
    with pytest.raises(InputError, match="Alice does not hold 2"):
        Match.start(parse_owners("ABAAB"), opponent=Opponent.FACE_UP).play(2)
    with pytest.raises(InputError, match="no battle"):
        match.take_back()
    with pytest.raises(InputError, match="not over"):
        Score().after(match)
    with pytest.raises(InputError, match="is over"):
        played_out(match, highest_card).play(3)


@pytest.mark.parametrize("deal", [balanced_deal, random_puzzle])
def test_dealing_can_be_cancelled(deal):
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        deal(10_000, job=job)
