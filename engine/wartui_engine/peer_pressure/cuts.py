"""The cut theorem: who can force a win, with which cards, and how many battles they are sure of.

A *cut* parts the deck by rank into *low* and *high* cards. For the player whose chances are in
question, a low card weighs 1 and a high one φ². The rival's weigh φ and φ³. The *margin* of a cut
is the player's weight less the rival's, and the player can force a win exactly when some margin is
positive. docs/cut-theorem.md has the proof.

Since φ² = 1 + φ, every margin is x − φy for two whole numbers, so nothing is decided by a float.
"""

from bisect import bisect
from math import sqrt
from typing import NamedTuple

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.position import Player, Position, Verdict

PHI = (1 + sqrt(5)) / 2
"""The golden ratio, to show and to plot."""


def outnumbers(x: int, y: int) -> bool:
    """Whether x > φy. Doubled, that is 2x − y > √5·y, and squaring with the sign keeps order."""
    return (2 * x - y) * abs(2 * x - y) > 5 * y * abs(y)


class Cut(NamedTuple):
    """How many cards each side has below and above a cut, as one player sees it."""

    own_low: int
    rival_low: int
    own_high: int
    rival_high: int
    lowest_high: int | None
    """The card just above the cut. None if every card is low."""

    @property
    def own_weight(self) -> float:
        return self.own_low + self.own_high * PHI**2

    @property
    def rival_weight(self) -> float:
        return self.rival_low * PHI + self.rival_high * PHI**3

    @property
    def terms(self) -> tuple[int, int]:
        """The x and y for which the margin is x − φy."""
        own_low, rival_low, own_high, rival_high, _ = self
        return own_low + own_high - rival_high, rival_low + 2 * rival_high - own_high

    @property
    def margin(self) -> float:
        x, y = self.terms
        return x - PHI * y

    @property
    def wins(self) -> bool:
        return outnumbers(*self.terms)

    def exceeds(self, x: int, y: int) -> bool:
        """Whether the margin is more than x − φy."""
        own_x, own_y = self.terms
        return outnumbers(own_x - x, own_y - y)

    @property
    def least_deficit(self) -> int:
        """The most cards that the rival can keep against this cut.

        y is the deficit with the weights 0, 1, 1, 2, and each step goes up one Fibonacci level.
        """
        x, y = self.terms
        while x > y > 0:
            x, y = x - y, 2 * y - x
        return max(y, 0)


def all_cuts(position: Position, player: Player) -> list[Cut]:
    """The cut under each card, lowest first, and then the cut above them all."""
    hand = set(position.hand(player))
    own, rival = len(hand), position.size - len(hand)
    cuts, own_low = [], 0
    for low, card in enumerate((*position.cards, None)):
        cuts.append(Cut(own_low, low - own_low, own - own_low, rival - low + own_low, card))
        own_low += card in hand
    return cuts


def best_cut(position: Position, player: Player) -> Cut:
    """The cut with the greatest margin. If it wins, so does playing its lowest high card."""
    best, *others = all_cuts(position, player)
    for cut in others:
        if cut.exceeds(*best.terms):
            best = cut
    return best


def can_force_win(position: Position, player: Player) -> bool:
    return any(cut.wins for cut in all_cuts(position, player))


def verdict_of(position: Position) -> Verdict:
    winners = (Verdict(player) for player in Player if can_force_win(position, player))
    return next(winners, Verdict.NEITHER)


def winning_cards(position: Position, player: Player) -> tuple[int, ...]:
    """Every card that keeps this player's forced win, whatever the reply.

    Winning a battle lowers no margin. Losing one keeps the margin of the cut just under the card
    played, takes φ² from each cut below that, and takes at most 1 from each cut above.
    """
    cuts, rival = all_cuts(position, player), position.hand(Player(player).other)
    if position.winner or not any(cut.wins for cut in cuts):
        return ()
    spare_below = [place for place, cut in enumerate(cuts) if cut.exceeds(1, -1)]
    spare_above = [place for place, cut in enumerate(cuts) if cut.exceeds(1, 0)]
    first, last = min(spare_below, default=len(cuts)), max(spare_above, default=0)
    hand = set(position.hand(player))
    return tuple(
        card
        for place, card in enumerate(position.cards)
        if card in hand and (card > rival[-1] or cuts[place].wins or first < place or place < last)
    )


def spoiling_reply(position: Position, card: int) -> int:
    """The best reply to a card shown in advance: the cheapest that beats it, or else the lowest.

    It leaves the card's player with no forced win, unless the card is one of `winning_cards`.
    """
    replies = position.hand(position.owner(card).other)
    return replies[bisect(replies, card) % len(replies)]


def guaranteed_battles(position: Position, job: Job | None = None) -> dict[Player, int]:
    """How many battles each player can be sure to win, even with their strategy announced.

    Each battle won costs the rival one card, and a battle lost costs the rival none.
    """
    if job:
        job.check()
    return {
        player: len(position.hand(player.other))
        - min(cut.least_deficit for cut in all_cuts(position, player))
        for player in Player
    }
