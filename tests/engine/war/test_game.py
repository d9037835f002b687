import json
from itertools import pairwise

import pytest
from hypothesis import given, settings

from tests.engine.war.set_ups import (
    decks,
    more_players,
    plain_game,
    seeds,
    set_ups,
    typed,
    uneven_decks,
)
from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.war.encoding import encode
from wartui_engine.war.game import INTERPRETED_ROUNDS, Result, play, play_interpreted
from wartui_engine.war.kernels.dealer import deal
from wartui_engine.war.kernels.rows import held, laid
from wartui_engine.war.kernels.rulebook import play_round
from wartui_engine.war.kernels.state import DISCARDED, PLAYING, Game
from wartui_engine.war.runs.batches import details_of, unplayed
from wartui_engine.war.setup import Setup

any_table = decks | uneven_decks | typed | more_players | more_players


def test_published_deals_reach_their_published_ends(known_answers):
    deals = json.loads(known_answers("war_deals.json").read_text())
    assert len(deals) == 19
    for case in deals:
        result = play(Setup(a=case["a"], b=case["b"], **case["rules"]), seed=0)
        assert {key: getattr(result, key) for key in case["expected"]} == case["expected"]


@settings(max_examples=600)
@given(set_ups(any_table), seeds)
def test_the_rulebook_agrees_with_a_plain_reading_of_the_rules(setup, seed):
    plain, results = plain_game(setup, seed, 3), unplayed(1)
    expected = Result(*plain.play())
    [details] = details_of(setup, seed, range(3, 4), results, Job())
    assert play(setup, seed, 3) == expected
    assert details["longest_war"] == plain.longest_war
    winner = "abcdef".find(expected.outcome)
    fewest = min(counts[winner] for counts in plain.counts) if winner >= 0 else 0
    assert details["winner_fewest"] == fewest
    counts = [*plain.counts, [plain.held(seat) for seat in plain.seats]]
    leaders = [each.index(max(each)) for each in counts if each.count(max(each)) == 1]
    assert details["lead_changes"] == sum(one != other for one, other in pairwise(leaders))


@settings(max_examples=60)
@given(set_ups(any_table), seeds)
def test_the_rulebook_plays_alike_interpreted_and_compiled(setup, seed):
    assert play_interpreted(setup, seed, 3, 10**5) == Result(*plain_game(setup, seed, 3).play())


@settings(max_examples=80)
@given(set_ups(any_table), seeds)
def test_cards_are_conserved(setup, key):
    encoded, game, gone = encode(setup, suited=True), Game(), []
    players = game.players[: setup.players]

    def cards():
        return sorted(
            gone + [card for each in players for card in each.cards[each.hand : each.end]]
        )

    def watcher(event, seat):
        if event == DISCARDED:
            player = game.players[seat]
            gone.extend(player.cards[player.table : player.hand])

    deal(game, encoded.deck, key, setup.players)
    game.watcher, at_first = watcher, cards()
    assert len(at_first) == encoded.deck.stock
    while game.rounds < 60 and play_round(game, encoded.rules) == PLAYING:
        assert cards() == at_first
    # A shortage that ends the game leaves the table untaken.
    assert len(at_first) - len(gone) - sum(map(held, players)) in (0, sum(map(laid, players)))


@pytest.mark.parametrize(
    ("a", "b", "short", "expected"),
    [
        ("5 2", "5 3 4", "lose", Result("b", 1, 1)),
        ("5 2", "5", "lose", Result("a", 1, 1)),
        ("5 2", "5 3", "lose", Result("draw", 1, 1)),
        ("5 2", "5 3 4", "draw", Result("draw", 1, 1)),
        ("5 9", "5 3 4", "last-card", Result("a", 1, 1)),
        ("5", "5 9 5 9 4", "last-card", Result("a", 1, 2)),
        ("5 7", "5 7", "last-card", Result("draw", 1, 2)),
    ],
)
def test_running_short_in_a_war(a, b, short, expected):
    assert play(Setup(a=a, b=b, short=short), seed=0) == expected


def test_a_long_game_can_be_cancelled():
    job = Job()
    job.cancel()
    with pytest.raises(CancelledError):
        play(
            Setup(a="1 3 5", b="2 4", pickup="winner-first", at_cap="count", max_rounds=1e9),
            0,
            job=job,
        )


def test_a_cycle_counts_only_if_it_closes_within_the_cap():
    def with_cap(cap):
        return play(Setup(a="1 3 5", b="2 4", pickup="winner-first", max_rounds=cap), seed=0)

    free = with_cap(1000)
    assert (free.outcome, free.period) == ("cycle", 6)
    assert with_cap(free.rounds) == free
    assert with_cap(free.rounds - 1).outcome == "unfinished"


def test_a_game_too_long_for_the_interpreter_is_finished_by_compiled_code():
    result = play(Setup(deal="fair", ranks=1024, suits=1, max_rounds=10**7), seed=1)
    assert result.outcome.ended
    assert result.rounds > INTERPRETED_ROUNDS
    assert result.wars == 0


@pytest.mark.parametrize(("seed", "game"), [(-1, 0), (2**64, 0), (0, -1), (1.5, 0)])
def test_a_seed_or_game_out_of_range_is_refused(seed, game):
    with pytest.raises(InputError):
        play(Setup(), seed, game)
