import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.war.set_ups import plain_game, seeds, set_ups
from wartui_engine.errors import InputError, LimitError
from wartui_engine.war import (
    Act,
    Outcome,
    Transcript,
    dealing_of,
    review_game,
    review_opening,
    title,
)
from wartui_engine.war.game import INTERPRETED_ROUNDS, play
from wartui_engine.war.review import playback, replay
from wartui_engine.war.setup import Setup

LONG = Setup(deal="fair", ranks=13, suits=40)

_deck = {"ranks": st.integers(2, 5), "suits": st.integers(1, 6), "jokers": st.integers(0, 2)}
_cards = (
    st.fixed_dictionaries(_deck | {"deal": st.sampled_from(["four-aces", "fair"])})
    | st.fixed_dictionaries(_deck | {"players": st.integers(2, 6)})
    | st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=8), min_size=2, max_size=6).map(
        lambda hands: dict(zip("abcdef", hands, strict=False))
    )
)
small_setups = set_ups(_cards).map(lambda each: replace(each, max_rounds=min(each.max_rounds, 40)))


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
        "The war cannot go on: A has 1 card left to lay, and B has 2."
    )
    assert told(Setup(a_pile="8 9", b="2", won_cards="reshuffle"))[1] == (
        "A's hand is empty, so the pile of 2 cards is shuffled into a new one."
    )


def test_a_war_among_three_is_told_with_who_fights_and_who_is_out():
    assert told(Setup(a="5 1 9", b="5 2", c="3 4", pickup="a-first", max_rounds=1)) == [
        "The 3 players have 3, 2 and 2 cards.",
        "A turns up 5.",
        "B turns up 5.",
        "C turns up 3. A and B tie. War!",
        "B has only 1 card for the war, and is out.",
        "Nobody else can fight on. A takes 4 cards. B is out.",
    ]
    assert told(Setup(a="5 1", b="9 2", c="3"))[3:5] == [
        "C turns up 3, which loses to B's 9.",
        "9 beats 5 and 3. B takes 3 cards. C is out.",
    ]


def test_a_frame_and_a_transcript_take_one_line_in_a_notebook():
    setup = Setup(a="5 1", b="9 2", c="3")
    assert repr(review_game(setup, 0).after(1)) == "<Frame of round 1, move 4: cards A 1, B 4, C 0>"
    assert repr(Transcript.of(setup, 0)).endswith("game 0: B wins after 2 rounds and 0 wars.>")


def test_standoffs_are_told():
    assert told(Setup(a="AS 2S", b="AH 3S", max_wars=0, standoff="discard"))[2:4] == [
        "B turns up A♥: a tie, and no wars are allowed.",
        "Standoff: 2 cards leave the game, including A♠ and A♥.",
    ]
    assert told(Setup(a="5 1 7 2", b="5 2 7 3", max_wars=1))[6:8] == [
        "B turns up 7: a tie, and no more wars are allowed.",
        "Standoff: the players take back their own cards.",
    ]


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        ({"ranking": "reversed"}, "2♠ beats A♥. A takes 2 cards."),
        ({"ranking": "ace-low"}, "2♠ beats A♥. A takes 2 cards."),
        ({"low_beats_high": True}, "2♠ beats A♥ (lowest beats highest). A takes 2 cards, and c"),
        (
            {"ranking": "reversed", "low_beats_high": True},
            "A♥ beats 2♠ (lowest beats highest). B takes 2 cards, and captures 2♠.",
        ),
    ],
)
def test_upsets_and_captures_go_by_strength(rules, sentence):
    assert told(Setup(a="2S 5S", b="AH 6S", **rules))[3].startswith(sentence)


@settings(max_examples=400)
@given(small_setups, seeds)
def test_every_round_is_the_plain_players(setup, seed):
    review, plain = review_game(setup, seed), plain_game(setup, seed, 0)
    level = {rank: level for level, rank in enumerate(dealing_of(setup).ranks)}
    for number in range(1, review.rounds + 1):
        wars_before, frame = plain.wars, review.after(number)
        plain.round()
        assert frame.round.wars == plain.wars - wars_before
        for seat, hand, pile in zip(setup.seats, plain.hands, plain.piles, strict=True):
            levels = [[level[card.rank] for card in cards] for cards in frame.position[seat]]
            assert levels == [hand, pile]
            assert frame.round.held[seat] == len(hand + pile)
            assert review.cards_held(seat)[number] == len(frame.owned(seat))
    result = review.result
    assert plain_game(setup, seed, 0).play()[:3] == (result.outcome, result.rounds, result.wars)


@settings(max_examples=150)
@given(small_setups, seeds)
def test_the_json_log_accounts_for_every_card_from_the_deal_to_the_final_hands(setup, seed):
    transcript = Transcript.of(setup, seed)
    game = json.loads("".join(transcript.as_json()))

    def held(hands):
        return {seat: Counter(hands[seat] + hands[f"{seat}_pile"]) for seat in setup.seats}

    cards, discarded = held(game["deal"]), Counter()
    for entry in game["log"]:
        ties_allowed = entry["wars"] if setup.max_wars is None else setup.max_wars
        assert entry["standoff"] == (entry["wars"] > ties_allowed)
        assert not (entry["standoff"] and entry["winner"])
        discarded.update(entry["discarded"])
        for seat in setup.seats:
            cards[seat].subtract(entry[seat]["laid"])
            cards[seat].update(
                entry[seat]["taken_back"] + entry["taken"] * (entry["winner"] == seat)
            )
            assert cards[seat].total() == entry[seat]["holds"]
    assert (cards, discarded) == (held(game["final"]), Counter(game["discarded"]))
    assert str(transcript).endswith(f"\n{review_game(setup, seed).ending()}\n")


@settings(max_examples=150)
@given(small_setups, seeds)
def test_frames_keep_every_card_and_lead_to_the_result(setup, seed):
    review = review_game(setup, seed)
    frames = list(review)

    def every_card(frame):
        return Counter(sum(map(frame.owned, setup.seats), frame.position.discarded))

    for before, frame in pairwise(frames):
        assert every_card(frame) == every_card(before)
        assert review.narrator.tell(frame)[-1] in ".!"
        assert (review.next(before), review.previous(frame)) == (frame, before)
        if frame.move.act in (Act.TURN_UP, Act.LAY_DOWN):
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
    assert [review.taker(end.round.number) for end in ends[1:]] == [
        end.round.winner for end in ends[1:]
    ]
    for seat in setup.seats:
        lost = (end.round.number for end in ends if not end.owned(seat))
        assert review.round_lost(seat) == next(lost, None)
    for number in range(review.rounds + 1):
        for found, later, earlier in (
            (wars, review.next_war, review.previous_war),
            (captures, review.next_capture, review.previous_capture),
        ):
            assert later(number) == min((each for each in found if each > number), default=None)
            assert earlier(number) == max((each for each in found if each < number), default=None)
    assert len(review.round(review.biggest_pot()).gain) == max(len(end.round.gain) for end in ends)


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


@settings(max_examples=60)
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
        assert list(map(rest.deal.owned, setup.seats)) == list(map(frame.owned, setup.seats))
        assert rest.top_rank == review.top_rank
        if not setup.chance_in_play and review.result.outcome is not Outcome.CYCLE:
            assert rest.result.outcome is review.result.outcome
            assert rest.rounds == review.rounds - frame.rounds_done
            last, whole = rest.after(rest.rounds).position, review.after(review.rounds).position
            assert last.players == whole.players


def test_a_position_keeps_the_default_cap_unless_the_cap_decides_games():
    review = review_game(Setup(), seed=7)
    assert "at most" not in title(review.setup_at(review.after(58)))
    review = review_game(Setup(at_cap="count"), seed=7)
    assert review.setup_at(review.after(58)).max_rounds == 999_942


def test_seeking_in_a_long_game_agrees_with_playing_it_straight_through():
    review = review_game(LONG, seed=1)
    assert review.rounds > INTERPRETED_ROUNDS
    for played in islice(Transcript.of(LONG, seed=1).rounds(), 498, 1503):
        assert review.round(played.number) == played
        assert review.cards_held(Outcome.B)[played.number] == played.held[Outcome.B]
        assert (review.next_war(played.number - 1) == played.number) == bool(played.wars)
    last = review.after(review.rounds)
    assert len(last.owned(review.result.outcome)) > review.cards - 30
    assert Transcript.of(LONG, seed=1).final() == last.position


def test_compiled_notes_that_differ_from_plain_pythons_fail_their_check(monkeypatch):
    assert playback.compiled_notes_are_right()
    monkeypatch.setattr(playback, "_compiled_note_rounds", lambda: lambda *_: None)
    assert not playback.compiled_notes_are_right()


def test_a_long_game_opens_without_the_compiler():
    script = (
        "import sys; from wartui_engine.war import Setup, review_opening;"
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
    with pytest.raises(LimitError, match="past 2,000 rounds"):
        review_game(Setup(a="1 3 5", b="2 4", pickup="winner-first", at_cap="count"), seed=1)


@pytest.mark.parametrize("number", [-1, 2])
def test_a_round_that_the_game_lacks_is_refused(number):
    with pytest.raises(InputError, match="from 0 to 1"):
        review_game(Setup(a="2", b="3"), seed=0).after(number)


def test_a_seed_and_a_game_number_may_come_from_numpy():
    given, plain = (Setup(), np.int64(7), np.float64(3)), (Setup(), 7, 3)
    assert review_game(*given).after(5) == review_game(*plain).after(5)
    assert list(Transcript.of(*given).as_json()) == list(Transcript.of(*plain).as_json())
