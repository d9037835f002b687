"""The computer's ways of playing. Each but the face-up one chooses before it sees the user's card.

Chance comes from `random.Random.random` alone, whose stream Python promises never to change.
"""

from bisect import bisect
from enum import StrEnum
from itertools import accumulate
from random import Random

from wartui_engine.errors import LimitError
from wartui_engine.peer_pressure.cuts import winning_cards
from wartui_engine.peer_pressure.outlook import INSTANT_LIMIT, Outlook, spread
from wartui_engine.peer_pressure.payoffs import VALUE_LIMIT
from wartui_engine.peer_pressure.position import Battle, Player, Position
from wartui_engine.peer_pressure.solution import Mix

HABITS = (
    "The beginner plays its highest card, or its middle one if it has just lost a battle. "
    "One time in four it plays any card."
)
_WHIM = 0.25


class Opponent(StrEnum):
    """Whom the user plays."""

    BEGINNER = "beginner"
    """Has `HABITS` that can be learnt."""
    STRONG = "strong"
    """Solves each battle's matrix of estimates, and the exact matrix once that is instant."""
    PERFECT = "perfect"
    """Always solves the exact matrix."""
    FACE_UP = "face-up"
    """Sees the user's card, and then gives the best reply. This is the opponent in a puzzle."""

    @property
    def exact_up_to(self) -> int:
        """The most cards at which a game against this opponent is solved exactly."""
        return {Opponent.PERFECT: VALUE_LIMIT, Opponent.FACE_UP: 0}.get(self, INSTANT_LIMIT)

    def check_size(self, cards: int) -> None:
        if self is Opponent.PERFECT and cards > VALUE_LIMIT:
            raise LimitError(
                f"The perfect opponent plays at most {VALUE_LIMIT} cards, not {cards:,}. "
                "Choose the strong one."
            )


def committed_card(opponent: Opponent, outlook: Outlook, last: Battle | None, seed: int) -> int:
    """The computer's card, from nothing but the game so far and the seed.

    The outlook is the user's.
    """
    position, user = outlook.position, outlook.player
    chance = Random(f"card {seed} {position.size}")
    any_card = _drawn(dict.fromkeys(position.hand(user.other), 1.0), chance)
    if opponent is Opponent.BEGINNER:
        return any_card if chance.random() < _WHIM else habit(position, user.other, last)
    if outlook.solution and winning_cards(position, user) == position.hand(user):
        return _trickiest_card(outlook)
    return _drawn(outlook.best_mix(user.other, through=any_card), chance)


def habit(position: Position, computer: Player, last: Battle | None) -> int:
    """The card that the beginner usually plays."""
    hand = position.hand(computer)
    return hand[len(hand) // 2] if last and last.winner is not computer else hand[-1]


def beginners_mix(outlook: Outlook, last: Battle | None) -> Mix:
    """How often the beginner plays each card. In a large hand a few cards stand for its whims."""
    computer = outlook.player.other
    whims = spread(outlook.position.hand(computer), outlook.most_cards_tried)
    mix = dict.fromkeys(whims, _WHIM / len(whims))
    usual = habit(outlook.position, computer, last)
    return mix | {usual: mix.get(usual, 0.0) + 1 - _WHIM}


def _drawn(mix: Mix, chance: Random) -> int:
    totals = list(accumulate(mix.values()))
    return list(mix)[bisect(totals, chance.random() * totals[-1])]


def _trickiest_card(outlook: Outlook) -> int:
    """When the user cannot go wrong now: the card that leaves most ways to go wrong next time.

    Among equals it is the highest, which makes the game last.
    """
    position, user = outlook.position, outlook.player
    replies = outlook.cards_to_try(user, position.cards[0])

    def share_of_mistakes(card: int, reply: int) -> float:
        after = battle_of(position, user, reply, card).after
        return 0.0 if after.winner else 1 - len(winning_cards(after, user)) / len(after.hand(user))

    def trouble(card: int) -> tuple[float, int]:
        return sum(share_of_mistakes(card, reply) for reply in replies), card

    return max(outlook.cards_to_try(user.other, position.cards[0]), key=trouble)


def battle_of(position: Position, player: Player, card: int, reply: int) -> Battle:
    """The battle in which this player lays `card`, and the other `reply`."""
    return position.battle(*((card, reply) if player is Player.ALICE else (reply, card)))
