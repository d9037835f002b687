"""The interval strategy of the Main Theorem, as a proof that one player cannot force a win.

The announcer's cards are cut into blocks, and the spoiler sets cards aside for each, enough to win
that block as a game of its own by the Main Lemma. Knowing the card announced, the spoiler replies
within its block, and a captured card stays in the block. So the announcer runs out in every block.
"""

from dataclasses import dataclass

from wartui_engine.peer_pressure.kernels.lemmas import (
    count_above,
    fit_intervals,
    largest_block,
    outnumbers,
)
from wartui_engine.peer_pressure.position import Player, Position
from wartui_engine.wording import counted


@dataclass(frozen=True)
class Block:
    """Some of the announcer's cards, and the spoiler's cards that are set aside to beat them."""

    targets: tuple[int, ...]
    answers: tuple[int, ...]
    higher: bool
    """Whether the answers win as higher cards, over 1/φ as many, or as over φ times as many."""


@dataclass(frozen=True)
class Certificate:
    """A proof that `against` has no winning strategy. The blocks run from lowest to highest."""

    against: Player
    blocks: tuple[Block, ...]

    @property
    def replies(self) -> dict[int, int]:
        """The reply to each first card: both strategies of the Main Lemma open with the lowest."""
        return {card: block.answers[0] for block in self.blocks for card in block.targets}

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


def find_certificate(position: Position, against: Player) -> Certificate | None:
    """Fit intervals to a game that is not over. Finding none proves nothing."""
    targets, answers = position.hand(against), position.hand(against.other)
    above, sizes = [0] * position.size, [0] * position.size
    count_above([position.owner(card) is against for card in position.cards], True, above)
    fitted = fit_intervals(above, len(targets), len(answers), sizes)
    if fitted < 0:
        return None
    covered, unused = sum(sizes[:fitted]), len(answers)
    left_out = targets[covered:]
    blocks: list[Block] = []
    for size in sizes[:fitted]:
        needed, _ = largest_block(size, size)
        block = Block(targets[covered - size : covered], answers[unused - needed : unused], True)
        covered, unused = covered - size, unused - needed
        # Neighbouring blocks are shown as one where all the answers are above all the targets.
        if blocks and block.answers[0] > blocks[-1].targets[-1]:
            upper = blocks.pop()
            block = Block(block.targets + upper.targets, block.answers + upper.answers, True)
        blocks.append(block)
    blocks.reverse()
    if left_out:
        enough = next(count for count in range(unused + 1) if outnumbers(count, len(left_out)))
        blocks.append(Block(left_out, answers[:enough], False))
    return Certificate(against, tuple(blocks))
