"""What happened, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartui_engine.war.cards import JOKER, Card
from wartui_engine.war.game import Result
from wartui_engine.war.naming import RankName
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review.frames import Frame
from wartui_engine.war.review.rounds import Act, Move, Round
from wartui_engine.wording import counted

_WARS = {1: "war", 2: "double war", 3: "triple war"}
_MOST_CARDS_NAMED = 3


@dataclass(frozen=True)
class Narrator:
    """Tells of a game in which cards of `top_rank` are the ones to watch."""

    top_rank: RankName

    def tell(self, frame: Frame) -> str:
        """A sentence or two on the move just made. It gives away nothing that is still to come."""
        move = frame.move
        if move is None:
            return self._dealt(frame)
        if move.act is Act.TURN_UP:
            return f"{move.player} turns up {_named(move.cards[0])}{_upshot(frame, move)}"
        if move.act is Act.LAY_DOWN:
            return f"{move.player} lays a card face down."
        if move.act is Act.RESHUFFLE:
            pile = counted(len(move.cards), "card")
            return (
                f"{move.player}'s hand is empty, so the pile of {pile} is shuffled into a new one."
            )
        return self.sum_up(frame.round)

    def sum_up(self, played: Round) -> str:
        """How a whole round came out."""
        winner = played.winner
        if winner is None:
            return shortage(played)
        high, low = played.showing(winner), played.showing(winner.other)
        war = f" in a {war_name(played.wars)}" if played.wars else ""
        capture = self.capture(played)
        taking = f"{winner} takes {len(played.pot):,} cards{', and ' * bool(capture)}{capture}"
        return f"{_named(high, 'The')} beats {_named(low)}{war}. {taking}."

    def capture(self, played: Round) -> str:
        """Such as "captures A♣ face down", or nothing if no top card changed hands."""
        captured = played.captured(self.top_rank.rank)
        if not captured:
            return ""
        cards = [move.cards[0] for move in captured]
        hidden = all(move.act is Act.LAY_DOWN for move in captured)
        if len(cards) <= _MOST_CARDS_NAMED and all(card.suit for card in cards):
            names = _listed(cards)
        else:
            rank = self.top_rank
            names = rank.with_article if len(cards) == 1 else rank.counted(len(cards))
        return f"captures {names}{' face down' * hidden}"

    def top_cards(self, cards: Sequence[Card]) -> str:
        """How many of these are of the top rank: "3 aces"."""
        return self.top_rank.counted(sum(card.rank == self.top_rank.rank for card in cards))

    def _dealt(self, frame: Frame) -> str:
        return f"A has {counted(frame.round.a_cards, 'card')} and B has {frame.round.b_cards:,}."


def ending(result: Result) -> str:
    """The result, as a sentence."""
    length = f"{counted(result.rounds, 'round')} and {counted(result.wars, 'war')}"
    if result.period is not None:
        start = f"after round {result.loop_start:,}" if result.loop_start else "at the deal"
        period = counted(result.period, "round")
        return f"The game never ends: the hands are as they were {start}, in a loop of {period}."
    if result.outcome is Outcome.UNFINISHED:
        return f"The game is stopped unfinished at the cap, after {length}."
    if result.outcome is Outcome.DRAW:
        return f"The game is drawn after {length}."
    return f"{result.outcome.name} wins after {length}."


def shortage(played: Round) -> str:
    """Why a game ended inside a war."""
    a, b = (counted(cards, "card") for cards in (played.a_cards, played.b_cards))
    return f"The war cannot go on: A has {a} left, and B has {b}."


def war_name(ties: int) -> str:
    return _WARS.get(ties, f"war of {ties} ties")


def _upshot(frame: Frame, move: Move) -> str:
    """How a sentence about a card turned up ends."""
    if frame.tied:
        return f": a tie. {war_name(move.ties).capitalize()}!"
    if frame.victor:
        rival = frame.so_far.showing(move.player.other)
        return f", which {'beats' if frame.victor is move.player else 'loses to'} {_named(rival)}."
    holding = frame.position[move.player]
    return "." if holding.hand or holding.pile else ", the last card left."


def _named(card: Card, article: str = "the") -> str:
    return f"{article} {card}" if card == JOKER else str(card)


def _listed(cards: Sequence[Card]) -> str:
    *others, last = map(str, cards)
    return f"{', '.join(others)} and {last}" if others else last
