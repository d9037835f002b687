"""Every position that a game with chance in play can reach, and the chance of each move.

A shuffle is left undecided until its cards are laid, which makes positions far fewer: ten distinct
cards have 33 million orders and cuts, but under 2 million positions. So a player holds a queue of
*packets*, each a set of cards in an order that nobody knows yet. A won pile is a last packet that
goes on growing until a card is drawn from it.

A *holding* is that queue in one word: five bits a card from the top card up, which are its level
plus one and the flag `OPENS_PACKET`, and the flag `HAS_PILE`. A packet is written lowest card
first. A position is A's holding and B's. Positions are numbered as they are found, after the three
endings: A's win, B's win and the draw.
"""

from typing import Any, NamedTuple

import numpy as np

from wartui_engine.compiling import inlined, kernel
from wartui_engine.war.kernels import compiled  # noqa: F401 (it teaches numba the rulebook)
from wartui_engine.war.kernels.primitives import level_at, wrap
from wartui_engine.war.kernels.random_stream import random_word
from wartui_engine.war.kernels.rulebook import play_round
from wartui_engine.war.kernels.state import PLAYING, SUIT_BITS, A, B, Game, Holder, Rules

CARD_BITS = 5
OPENS_PACKET = 1 << 4
HAS_PILE = 1 << 62
ENDINGS = 3
ROUNDS_PER_CALL = 200_000


class Graph(NamedTuple):
    """The positions found so far, and the moves of those explored, as compressed sparse rows."""

    holdings: Any
    slots: Any
    """An open hash table of position numbers, a power of two long, in which 0 is a free slot."""
    row_starts: Any
    targets: Any
    chances: Any
    latest_move: Any
    """For each position, the last move that led to it, so that twin moves merge."""


class Hands(NamedTuple):
    """A position unpacked, with a row for each player. Places count from the top card."""

    levels: Any
    packet_ends: Any
    """For each place, the place just past its packet."""
    sizes: Any
    pile_starts: Any
    """Where the pile starts, which without one is the size."""
    pot: Any
    """Room to sort a new packet in."""


@kernel
def explore(
    graph: Graph, hands: Hands, game: Game, rules: Rules, piles: bool, explored: int, found: int
) -> tuple[int, int]:
    """List the moves of the next positions. The result is the new counts, or (-1, -1) if full.

    `rules` must put won cards under the hand: their shuffles are the packets' business.
    """
    rounds = 0
    while explored < found and rounds < ROUNDS_PER_CALL:
        unpack(graph.holdings[explored, 0], hands, 0)
        unpack(graph.holdings[explored, 1], hands, 1)
        first = end = graph.row_starts[explored]
        while True:
            if found == len(graph.holdings) or end == len(graph.targets):
                return -1, -1
            seat(game.players[A], hands, 0)
            seat(game.players[B], hands, 1)
            target = play_round(game, rules)
            if target == PLAYING:
                in_a, in_b = (
                    packed(game.players[A], hands, 0, piles),
                    packed(game.players[B], hands, 1, piles),
                )
                target = number_of(graph, in_a, in_b, found)
                found += target == found
            else:
                target = min(target, ENDINGS - 1)
            chance = chance_of_laying(hands, 0, game.players[A].hand) * chance_of_laying(
                hands, 1, game.players[B].hand
            )
            end = add_move(graph, first, end, target, chance)
            rounds += 1
            if not next_draw(hands, game.players[A].hand, game.players[B].hand):
                break
        explored += 1
        graph.row_starts[explored] = end
    return explored, found


@kernel
def enter(graph: Graph, in_a: int, in_b: int, found: int) -> int:
    """The number of a position that a game starts from. A new one gets the number `found`."""
    return number_of(graph, in_a, in_b, found)


@inlined
def number_of(graph: Graph, in_a: int, in_b: int, found: int) -> int:
    mask = len(graph.slots) - 1
    slot = np.int64(random_word(random_word(wrap(in_a), 1), wrap(in_b)) >> 32) & mask
    while graph.slots[slot]:
        number = graph.slots[slot]
        if graph.holdings[number, 0] == in_a and graph.holdings[number, 1] == in_b:
            return int(number)
        slot = slot + 1 & mask
    graph.slots[slot], graph.holdings[found, 0], graph.holdings[found, 1] = found, in_a, in_b
    return found


@inlined
def add_move(graph: Graph, first: int, end: int, target: int, chance: float) -> int:
    """Add to the row of moves from `first` to `end`, and give its new end."""
    twin = graph.latest_move[target]
    if first <= twin < end and graph.targets[twin] == target:
        graph.chances[twin] += chance
        return end
    graph.targets[end], graph.chances[end], graph.latest_move[target] = target, chance, end
    return end + 1


@inlined
def unpack(holding: int, hands: Hands, side: int) -> None:
    cards, size = holding & ~HAS_PILE, 0
    while cards >> CARD_BITS * size:
        size += 1
    hands.sizes[side] = hands.pile_starts[side] = packet_end = size
    for place in range(size - 1, -1, -1):
        card = cards >> CARD_BITS * place
        hands.levels[side, place] = (card & OPENS_PACKET - 1) - 1
        hands.packet_ends[side, place] = packet_end
        if card & OPENS_PACKET:
            if packet_end == size and holding & HAS_PILE:
                hands.pile_starts[side] = place
            packet_end = place


@inlined
def seat(player: Holder, hands: Hands, side: int) -> None:
    """Give the rulebook a player's cards in their present order."""
    size = hands.sizes[side]
    for place in range(size):
        player.cards[place] = hands.levels[side, place] << SUIT_BITS
    player.table, player.hand, player.pile, player.end = 0, 0, size, size


@inlined
def packed(player: Holder, hands: Hands, side: int, piles: bool) -> int:
    """The holding after a round: the packets not laid, and last what was won, with any pile."""
    laid, pile_start = player.hand, hands.pile_starts[side]
    last_start = pile_start if laid <= pile_start else hands.sizes[side]
    holding = 0
    for place in range(laid, last_start):
        opens = place == laid or hands.packet_ends[side, place - 1] == place
        holding |= written(hands.levels[side, place], opens, place - laid)
    count = player.end - last_start
    for taken in range(count):
        insert_in_order(hands.pot, taken, level_at(player.cards, last_start + taken))
    for place in range(count):
        holding |= written(hands.pot[place], place == 0, last_start - laid + place)
    return holding | HAS_PILE if piles and count else holding


@inlined
def written(level: int, opens_packet: bool, place: int) -> int:
    return (level + 1 | OPENS_PACKET * opens_packet) << CARD_BITS * place


@inlined
def insert_in_order(levels: Any, count: int, level: int) -> None:
    while count and levels[count - 1] > level:
        levels[count] = levels[count - 1]
        count -= 1
    levels[count] = level


@inlined
def chance_of_laying(hands: Hands, side: int, laid: int) -> float:
    """The chance that a player's packets give up the first `laid` cards in their present order."""
    ways, all_ways = 1, 1
    for place in range(laid):
        twins = 0
        for other in range(place, hands.packet_ends[side, place]):
            twins += hands.levels[side, other] == hands.levels[side, place]
        ways, all_ways = ways * twins, all_ways * (hands.packet_ends[side, place] - place)
    return ways / all_ways


@inlined
def next_draw(hands: Hands, laid_by_a: int, laid_by_b: int) -> bool:
    """Move on to the next way that the round could go, if there is one.

    Like an odometer, this changes the last card laid that has a rank left to try. Cards that were
    not laid stay in order, so no two draws differ only in cards that nobody saw.
    """
    for place in range(max(laid_by_a, laid_by_b) - 1, -1, -1):
        if place < laid_by_b and next_rank(hands, 1, place):
            return True
        if place < laid_by_a and next_rank(hands, 0, place):
            return True
    return False


@inlined
def next_rank(hands: Hands, side: int, place: int) -> bool:
    """Bring the packet's next higher rank to `place`, or else put the rest of it back in order."""
    levels, level, end = hands.levels, hands.levels[side, place], hands.packet_ends[side, place]
    for other in range(place + 1, end):
        if levels[side, other] > level:
            levels[side, place], levels[side, other] = levels[side, other], level
            return True
    for other in range(place + 1, end):
        levels[side, other - 1] = levels[side, other]
    levels[side, end - 1] = level
    return False
