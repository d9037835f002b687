"""The arguments of Alexeev and Tsimerman's paper, each under its own name.

They explain the verdicts that they cover. The cut theorem decides all of them.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from wartui_engine.peer_pressure.cuts import outnumbers
from wartui_engine.peer_pressure.position import Player, Position
from wartui_engine.wording import counted


class Ground(StrEnum):
    """The simplest argument for a verdict."""

    GAME_OVER = "game-over"
    MANY_CARDS = "many-cards"
    """The Main Lemma's first part: over φ times as many cards."""
    HIGH_CARDS = "high-cards"
    """Its second part: over 1/φ times as many, and all higher."""
    TOP_CARDS = "top-cards"
    """Some cards are higher than all of the opponent's, and after those the first part applies."""
    INTERVALS = "intervals"
    """The Main Theorem's interval strategy stops each player."""
    CUT = "cut"
    """The cut theorem, where none of the paper's arguments applies."""


def monotonicity_lemma(better: Position, worse: Position, player: Player = Player.ALICE) -> bool:
    """Whether the lemma shows that this player does at least as well in `better` as in `worse`.

    It does if their own hand is at least as good, card for card, and the rival's is no better.
    """

    def at_least_as_good(hand: Sequence[int], other: Sequence[int]) -> bool:
        pairs = zip(reversed(hand), reversed(other), strict=False)
        return len(hand) >= len(other) and all(card >= rival for card, rival in pairs)

    rival = Player(player).other
    return at_least_as_good(better.hand(player), worse.hand(player)) and at_least_as_good(
        worse.hand(rival), better.hand(rival)
    )


def main_lemma(position: Position, player: Player = Player.ALICE) -> Ground | None:
    """The part of the lemma that wins for this player, if one does."""
    own, rival = len(position.hand(player)), len(position.hand(Player(player).other))
    if outnumbers(own, rival):
        return Ground.MANY_CARDS
    unbeatable = unbeatable_cards(position, player)
    if not outnumbers(own, rival - unbeatable):
        return None
    return Ground.HIGH_CARDS if unbeatable == own else Ground.TOP_CARDS


def unbeatable_cards(position: Position, player: Player) -> int:
    """Each of these wins a battle, which costs the rival a card and their owner none."""
    hand = position.hand(player)
    return len(hand) - bisect(hand, position.hand(Player(player).other)[-1])


@dataclass(frozen=True)
class Block:
    """Some of the announcer's cards, and the spoiler's cards that are set aside to beat them."""

    targets: tuple[int, ...]
    answers: tuple[int, ...]
    higher: bool
    """Whether the answers win as higher cards, over 1/φ as many, or as over φ times as many."""


@dataclass(frozen=True)
class Certificate:
    """A proof that `against` has no winning strategy. The blocks run from lowest to highest.

    The spoiler wins each block as a game of its own, by the Main Lemma: knowing the card announced,
    they reply within its block, and a captured card stays in the block.
    """

    against: Player
    blocks: tuple[Block, ...]

    @property
    def summary(self) -> str:
        announcer, spoiler = self.against.label, self.against.other.label
        from_above = sum(block.higher for block in self.blocks)
        ways = []
        if from_above:
            intervals = counted(from_above, "interval")
            ways.append(f"beats {intervals} of {announcer}'s cards with higher ones")
        if not (top := self.blocks[-1]).higher:
            targets = "card" if len(top.targets) == 1 else counted(len(top.targets), "card")
            ways.append(f"outnumbers {announcer}'s top {targets} with {len(top.answers):,} others")
        return f"If {announcer} announces a strategy, {spoiler} {', and '.join(ways)}."


def interval_strategy(position: Position, against: Player) -> Certificate | None:
    """Fit the Main Theorem's strategy to a game that is not over. Failing to proves nothing."""
    targets, answers = position.hand(against), position.hand(against.other)
    above = [len(answers) - bisect(answers, card) for card in reversed(targets)]
    if (fit := _fit_blocks(above, len(answers))) is None:
        return None
    left_out, sizes = fit
    covered, unused = len(targets) - left_out, len(answers)
    blocks: list[Block] = []
    for needed, size in sizes:
        block = Block(targets[covered - size : covered], answers[unused - needed : unused], True)
        covered, unused = covered - size, unused - needed
        # Neighbouring blocks are shown as one where all the answers are above all the targets.
        if blocks and block.answers[0] > blocks[-1].targets[-1]:
            upper = blocks.pop()
            block = Block(block.targets + upper.targets, block.answers + upper.answers, True)
        blocks.append(block)
    blocks.reverse()
    if left_out:
        enough = next(count for count in range(unused + 1) if outnumbers(count, left_out))
        blocks.append(Block(targets[-left_out:], answers[:enough], False))
    return Certificate(against, tuple(blocks))


def _fit_blocks(above: Sequence[int], answers: int) -> tuple[int, list[tuple[int, int]]] | None:
    """How many top targets are left out, and below them the answers and targets of each block.

    The k-th highest target has `above[k]` answers above it. Those left out must be outnumbered by
    the spare answers. Leaving out more allows larger blocks, which waste less. But each costs
    φ − 1/φ = 1 card, so the attempts end when even blocks with no waste would not do.
    """
    targets, left_out = len(above), 0
    for place, higher in enumerate(above):
        left_out += outnumbers(place + 1 - left_out, higher)
    while left_out <= targets and not outnumbers(targets, answers - left_out):
        place, used, sizes = left_out, 0, []
        while place < targets and above[place] > used:
            sizes.append(_largest_block(above[place] - used, targets - place))
            used, place = used + sizes[-1][0], place + sizes[-1][1]
        if place == targets and (left_out == 0 or outnumbers(answers - used, left_out)):
            return left_out, sizes
        left_out += 1
    return None


def _largest_block(free: int, left: int) -> tuple[int, int]:
    """The most answers, out of `free`, and the targets, out of `left`, that they beat from above.

    In the Fibonacci pairs 1:1, 2:3, 5:8, 13:21, … the ratio is just under φ, so these blocks waste
    the least, and any other block can be split into them at no loss.
    """
    answers = targets = 1
    while answers + targets <= free and answers + 2 * targets <= left:
        answers, targets = answers + targets, answers + 2 * targets
    return answers, targets
