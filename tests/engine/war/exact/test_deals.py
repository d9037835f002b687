from collections import Counter
from itertools import permutations

import pytest

from tests.engine.war.plain_war import PlainWar
from wartui_engine.errors import InputError, LimitError
from wartui_engine.war.dealing import count_deals
from wartui_engine.war.exact.deals import nth_deal, play_every_deal
from wartui_engine.war.game import play
from wartui_engine.war.runs.tally import Feat
from wartui_engine.war.setup import Setup

ENDLESS_DEALS = {
    "winner-first": [0, 0, 0, 0, 30, 0, 2304, 0, 218680, 395940, 28223770],  # OEIS A400411
    "loser-first": [0, 0, 2, 0, 64, 72, 3363, 0, 273156, 322940, 32668555],  # OEIS A400868
}


@pytest.mark.parametrize("pickup", ENDLESS_DEALS)
def test_the_oeis_counts_of_endless_deals(pickup):
    # One card cannot be dealt to two players.
    for cards, expected in enumerate(ENDLESS_DEALS[pickup][1:], start=2):
        tally = play_every_deal(Setup(deal="fair", ranks=cards, suits=1, pickup=pickup))
        assert tally.outcomes["cycle"] == expected


def test_delahaye_and_mathieus_twelve_cards():
    setup = Setup(deal="fair", ranks=3, face_down=0, pickup="last-pair-first")
    tally = play_every_deal(setup)
    assert (tally.games, tally.outcomes["cycle"], tally.outcomes["draw"]) == (34_650, 720, 772)
    longest, cycle = tally.notable[Feat.LONGEST], tally.notable[Feat.CYCLE]
    assert play(nth_deal(setup, longest.game), seed=0).rounds == longest.figure
    assert play(nth_deal(setup, cycle.game), seed=0).outcome == "cycle"


@pytest.mark.parametrize("cap", [6, 1000])
def test_two_shuffled_hands_are_dealt_in_every_way_once(cap):
    a, b = (1, 3, 3, 5), (2, 2, 3, 4, 6)
    setup = Setup(a=a, b=b, shuffle=True, face_down=0, pickup="loser-first", max_rounds=cap)
    deals = {(one, other) for one in permutations(a) for other in permutations(b)}
    numbered = [nth_deal(setup, number) for number in range(count_deals(setup))]
    ranks = [
        tuple(tuple(card.rank for card in hand.cards) for hand in (d.a, d.b)) for d in numbered
    ]
    assert sorted(ranks) == sorted(deals)
    expected = Counter(PlainWar(setup, deal).play()[0] for deal in deals)
    assert +Counter(play_every_deal(setup).outcomes) == expected


def test_too_many_deals_are_refused_with_their_count():
    with pytest.raises(LimitError, match="87,178,291,200 distinct deals"):
        play_every_deal(Setup(deal="fair", ranks=14, suits=1, pickup="winner-first"))


def test_chance_in_play_is_refused():
    with pytest.raises(InputError, match="Chance follows"):
        play_every_deal(Setup(deal="fair", ranks=3))
