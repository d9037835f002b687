"""The Markov chain of a small game with chance in play, over the positions of `chain_states`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from wartui_engine.compiling import require
from wartui_engine.errors import LimitError
from wartui_engine.jobs import Job
from wartui_engine.war.dealing import BLANK, DealPlan, dealing_of
from wartui_engine.war.encoding import encode
from wartui_engine.war.exact.absorbing import Chain, fate_of
from wartui_engine.war.kernels import chain_states
from wartui_engine.war.kernels.compiled import as_record
from wartui_engine.war.kernels.state import A_FIRST, NOT_SET, UNDER, Game
from wartui_engine.war.setup import MAX_ROUNDS, Setup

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
    levels = _levels(dealing)
    openings = list(_openings(dealing, levels))
    for in_a, in_b in openings:
        number = chain_states.enter(graph, in_a, in_b, found)
        found += number == found
        starts[number] += 1

    rules = encode(setup).rules._replace(
        pickup=A_FIRST,
        a_pickup=NOT_SET,
        b_pickup=NOT_SET,
        won_cards=UNDER,
        top_level=len(levels) - 1,
    )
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


def load_kernels(job: Job) -> None:
    require(_chain_is_right, job)


def _chain_is_right() -> bool:
    """With distinct cards that are shuffled, a fair game of four lasts 4 rounds on average."""
    fate = fate_of(chain_of(Setup(deal="fair", ranks=4, suits=1), Job()), MAX_ROUNDS, Job())
    return bool(np.allclose([*fate.endings, fate.mean_steps or 0], [0.5, 0.5, 0, 4]))


def _levels(dealing: DealPlan) -> dict[int, int]:
    """A holding has room for 15 levels. Of the ranks all discarded, only the two ends matter."""
    kept = {card.rank for card in dealing.cards} | {dealing.ranks[0], dealing.ranks[-1]}
    return {rank: level for level, rank in enumerate(filter(kept.__contains__, dealing.ranks))}


def _openings(dealing: DealPlan, levels: Mapping[int, int]) -> Iterator[tuple[int, int]]:
    """A's and B's holdings after the deal, once for each equally likely way to share the cards."""
    a_hand, a_pile, b_hand, b_pile = dealing.places
    # Either the stock or one stretch across both hands may be shared out, and nothing else.
    shared = next(
        (
            span
            for span in dealing.shuffled
            if not any({*span} <= {*each} for each in (a_hand, b_hand))
        ),
        range(0),
    )
    gaps = [place for place in (*a_hand, *b_hand) if place in shared or dealing.row[place] is BLANK]
    for to_a in combinations(shared, sum(place in a_hand for place in gaps)):
        sources = dict(
            zip(gaps, [*to_a, *(each for each in shared if each not in to_a)], strict=True)
        )
        row = [levels[dealing.row[sources.get(place, place)].rank] for place in range(b_pile.stop)]
        in_a, in_b = (_packets(hand, gaps, dealing.shuffled) for hand in (a_hand, b_hand))
        yield _holding(row, in_a, a_pile), _holding(row, in_b, b_pile)


def _packets(hand: range, gaps: Sequence[int], shuffled: Sequence[range]) -> list[Sequence[int]]:
    """A card whose place is known is a packet of one. The others always come last."""
    known = [(place,) for place in hand if not any(place in each for each in (gaps, *shuffled))]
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
