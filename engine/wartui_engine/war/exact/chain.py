"""The Markov chain of a small game with chance in play, over the positions of `chain_states`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise

import numpy as np
from scipy.sparse import csr_array

from wartui_engine.errors import LimitError
from wartui_engine.jobs import Job
from wartui_engine.war.dealing import Dealing, dealing_of
from wartui_engine.war.encoding import encode
from wartui_engine.war.exact.absorbing import Chain
from wartui_engine.war.kernels import chain_states
from wartui_engine.war.kernels.compiled import as_record
from wartui_engine.war.kernels.state import A_FIRST, UNDER, Game
from wartui_engine.war.setup import Setup

MAX_POSITIONS = 2**22
MAX_MOVES = 2**24
"""Both are over twice what the largest games that `exact` lets through were found to need."""
EXPLORING = "Listing the positions"


def chain_of(setup: Setup, job: Job) -> Chain:
    """The chain from the deal on. Its endings are A's win, B's win and the draw."""
    dealing = dealing_of(setup)
    graph = _empty_graph()
    starts: Counter[int] = Counter()
    found = chain_states.ENDINGS
    openings = list(_openings(dealing))
    for in_a, in_b in openings:
        number = chain_states.enter(graph, in_a, in_b, found)
        found += number == found
        starts[number] += 1

    rules = encode(setup).rules._replace(pickup=A_FIRST, won_cards=UNDER)
    hands, game = _empty_hands(len(dealing.cards)), as_record(Game())
    piles = setup.won_cards == "reshuffle"
    explored = chain_states.ENDINGS
    while explored < found:
        explored, found = chain_states.explore(graph, hands, game, rules, piles, explored, found)
        if found < 0:
            raise LimitError("This game has too many positions: use fewer cards, or simulate it.")
        job.report(None, f"{EXPLORING}: {found:,}")

    start = np.zeros(found)
    start[list(starts)] = np.array(list(starts.values())) / len(openings)
    end = graph.row_starts[found]
    rows = graph.chances[:end], graph.targets[:end], graph.row_starts[: found + 1]
    return Chain(csr_array(rows, shape=(found, found)), start, chain_states.ENDINGS)


@cache
def load_kernels() -> None:
    """Compile or load the kernels on the smallest game, so that a real one can be timed."""
    chain_of(Setup(ranks=2, suits=1), Job())


def _openings(dealing: Dealing) -> Iterator[tuple[int, int]]:
    """A's and B's holdings after the deal, once for each equally likely way to share the cards."""
    ranks = sorted({card.rank for card in dealing.cards})
    levels = [ranks.index(card.rank) for card in dealing.cards]
    places = range(len(levels))
    a_hand, a_pile, b_hand, b_pile = (
        places[start:end] for start, end in pairwise(accumulate(dealing.sizes, initial=0))
    )
    if places in dealing.shuffled:
        for in_a in combinations(places, len(a_hand)):
            in_b = [place for place in places if place not in in_a]
            yield _holding(levels, [in_a], ()), _holding(levels, [in_b], ())
    else:
        in_a_hand, in_b_hand = (_packets(hand, dealing.shuffled) for hand in (a_hand, b_hand))
        yield _holding(levels, in_a_hand, a_pile), _holding(levels, in_b_hand, b_pile)


def _packets(hand: range, shuffled: Sequence[range]) -> list[Sequence[int]]:
    """A card whose place is known is a packet of one. A shuffled stretch always comes last."""
    known = [(place,) for place in hand if not any(place in stretch for stretch in shuffled)]
    return [*known, hand[len(known) :]]


def _holding(levels: Sequence[int], hand: Sequence[Sequence[int]], pile: Sequence[int]) -> int:
    cards = [
        (level, index == 0)
        for packet in (*hand, pile)
        for index, level in enumerate(sorted(levels[place] for place in packet))
    ]
    holding = sum(
        chain_states.written(level, opens, place) for place, (level, opens) in enumerate(cards)
    )
    return holding | chain_states.HAS_PILE if pile else holding


def _empty_graph() -> chain_states.Graph:
    """Room for the largest game. A page of it costs memory only once it is written to."""
    return chain_states.Graph(
        holdings=np.zeros((MAX_POSITIONS, 2), np.int64),
        slots=np.zeros(2 * MAX_POSITIONS, np.int32),
        row_starts=np.zeros(MAX_POSITIONS + 1, np.int32),
        targets=np.zeros(MAX_MOVES, np.int32),
        chances=np.zeros(MAX_MOVES),
        latest_move=np.zeros(MAX_POSITIONS, np.int32),
    )


def _empty_hands(cards: int) -> chain_states.Hands:
    shapes = (2, cards), (2, cards), 2, 2, cards
    return chain_states.Hands(*(np.zeros(shape, np.int64) for shape in shapes))
