import subprocess
import sys
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from tests.engine.war.review.strategies import seeds, small_setups
from wartui_engine.errors import InputError, LimitError
from wartui_engine.war.game import INTERPRETED_ROUNDS, play
from wartui_engine.war.review import (
    Act,
    Player,
    Transcript,
    replay,
    review_game,
    review_opening,
)
from wartui_engine.war.setup import Setup

LONG = Setup(deal="fair", ranks=13, suits=40)


def told(setup):
    review = review_game(setup, seed=0)
    return [review.narrator.tell(frame) for frame in review]


def test_a_war_is_told_card_by_card():
    assert told(Setup(a="5H AC 8D", b="5S 3H QS")) == [
        "A has 3 cards and B has 3.",
        "A turns up 5♥.",
        "B turns up 5♠: a tie. War!",
        "A lays a card face down.",
        "B lays a card face down.",
        "A turns up 8♦, the last card left.",
        "B turns up Q♠, which beats 8♦.",
        "Q♠ beats 8♦ in a war. B takes 6 cards, and captures A♣ face down.",
    ]


def test_a_last_card_stands_for_the_rest_of_a_war():
    assert told(Setup(a="5 9", b="5 1 9 2 3", short="last-card"))[3:] == [
        "A turns up 9, the last card left.",
        "B lays a card face down.",
        "B turns up 9: a tie. Double war!",
        "B lays a card face down.",
        "B turns up 3, which loses to 9.",
        "9 beats 3 in a double war. A takes 7 cards, and captures a 9.",
    ]


def test_running_short_and_reshuffling_are_told():
    assert told(Setup(a="5 9", b="5 1 2"))[-1] == (
        "The war cannot go on: A has 1 card left, and B has 2 cards."
    )
    assert told(Setup(a_pile="8 9", b="2", won_cards="reshuffle"))[1] == (
        "A's hand is empty, so the pile of 2 cards is shuffled into a new one."
    )


@settings(max_examples=60)
@given(small_setups, seeds)
def test_frames_keep_every_card_and_lead_to_the_result(setup, seed):
    review = review_game(setup, seed)
    frames = list(review)
    pack = Counter(frames[0].owned(Player.A) + frames[0].owned(Player.B))
    for before, frame in pairwise(frames):
        assert Counter(frame.owned(Player.A) + frame.owned(Player.B)) == pack
        assert (review.next(before), review.previous(frame)) == (frame, before)
        if frame.move.lays:
            assert frame.move.cards == before.position[frame.move.player].hand[:1]
    assert [review.result_at(frame) for frame in frames[-2:]] == [None, play(setup, seed)]
    assert sum(frame.tied for frame in frames) == review.result.wars
    assert (review.previous(frames[0]), review.next(frames[-1])) == (frames[0], frames[-1])


@settings(max_examples=60)
@given(small_setups, seeds)
def test_searches_find_what_watching_every_round_finds(setup, seed):
    review = review_game(setup, seed)
    ends = [review.after(number) for number in range(review.rounds + 1)]
    wars = [end.round.number for end in ends if end.round.wars]
    captures = [end.round.number for end in ends if end.round.captured(review.top_rank.rank)]
    assert list(review.b_cards) == [len(end.owned(Player.B)) for end in ends]
    for number in range(review.rounds + 1):
        for found, later, earlier in (
            (wars, review.next_war, review.previous_war),
            (captures, review.next_capture, review.previous_capture),
        ):
            assert later(number) == min((each for each in found if each > number), default=None)
            assert earlier(number) == max((each for each in found if each < number), default=None)
    assert len(review.round(review.biggest_pot()).forfeit) == max(
        len(end.round.forfeit) for end in ends
    )


@settings(max_examples=30)
@given(small_setups, seeds)
def test_ties_are_found_from_any_frame(setup, seed):
    review = review_game(setup, seed)
    frames = list(review)
    ties = [place for place, frame in enumerate(frames) if frame.tied and frame.move.ties == 1]
    for place, frame in enumerate(frames):
        assert review.next_tie(frame) == next((frames[at] for at in ties if at > place), None)
        earlier = (frames[at] for at in reversed(ties) if at < place)
        assert review.previous_tie(frame) == next(earlier, None)


@settings(max_examples=30)
@given(small_setups, seeds)
def test_a_position_as_a_setup_replays_the_cards_at_stake(setup, seed):
    review = review_game(setup, seed)
    for frame in islice(review, 0, 40, 3):
        if review.result_at(frame):
            with pytest.raises(InputError, match="over"):
                review.setup_at(frame)
            continue
        rest = review_game(review.setup_at(frame), seed=1)
        assert rest.setup.max_rounds == setup.max_rounds - frame.rounds_done
        made = [] if frame.between_rounds else frame.so_far.moves
        laid = [move for move in made if move.act is not Act.RESHUFFLE]
        assert list(rest.round(1).moves[: len(laid)]) == laid
        assert [rest.deal.owned(player) for player in Player] == list(map(frame.owned, Player))


def test_seeking_in_a_long_game_agrees_with_playing_it_straight_through():
    review = review_game(LONG, seed=1)
    assert review.rounds > INTERPRETED_ROUNDS
    for played in islice(Transcript.of(LONG, seed=1).rounds(), 498, 1503):
        assert review.round(played.number) == played
        assert review.b_cards[played.number] == played.b_cards
        assert (review.next_war(played.number - 1) == played.number) == bool(played.wars)
    last = review.after(review.rounds)
    assert len(last.owned(Player(review.result.outcome.name))) > review.cards - 30


def test_a_long_game_opens_without_the_compiler():
    script = (
        "import sys; from wartui_engine.war.review import *;"
        "from wartui_engine.war.setup import Setup;"
        "review = review_opening(Setup(deal='fair', suits=40), 1); review.after(review.rounds);"
        "print(review.result, {'numba', 'numpy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "None set()\n"


def test_an_opening_is_the_start_of_the_whole():
    opening, whole = review_opening(LONG, seed=1), review_game(LONG, seed=1)
    assert opening.after(opening.rounds) == whole.after(opening.rounds)
    assert opening.result_at(opening.after(opening.rounds)) is None


def test_a_game_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(replay, "REVIEW_LIMIT", 2000)
    with pytest.raises(LimitError, match="past 2,000 rounds"):
        review_game(LONG, seed=1)


@pytest.mark.parametrize("number", [-1, 2])
def test_a_round_that_the_game_lacks_is_refused(number):
    with pytest.raises(InputError, match="from 0 to 1"):
        review_game(Setup(a="2", b="3"), seed=0).after(number)


def test_a_seed_and_a_game_number_may_come_from_numpy():
    given, plain = (Setup(), np.int64(7), np.float64(3)), (Setup(), 7, 3)
    assert review_game(*given).after(5) == review_game(*plain).after(5)
    assert list(Transcript.of(*given).as_json()) == list(Transcript.of(*plain).as_json())
