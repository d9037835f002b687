"""What happened, in words. The pane and the command both tell a game with these."""

from collections.abc import Iterable, Sequence

from wartui_engine.war.cards import JOKER, Card
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.game import Result
from wartui_engine.war.naming import top_rank
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review.rounds import Act, Frame, Move, Round, Seat
from wartui_engine.war.setup import Setup
from wartui_engine.wording import counted

_WARS = {1: "war", 2: "double war", 3: "triple war"}
_MOST_CARDS_NAMED = 3


class Narrator:
    """Tells of the games of one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._top_rank = setup, top_rank(setup)
        self._strengths = {rank: place for place, rank in enumerate(dealing_of(setup).ranks)}

    def tell(self, frame: Frame) -> str:
        """A sentence or two on the move just made. It gives away nothing that is still to come."""
        move = frame.move
        if move is None:
            return self._dealt(frame.round)
        if move.player is None or move.act is Act.TAKE:
            return self._sum_up(frame.round)
        name = move.player.name
        if move.act is Act.TURN_UP:
            upshot = self._upshot(frame, move, move.player)
            return f"{name} turns up {_named(move.cards[0])}{upshot}"
        if move.act is Act.RESHUFFLE:
            pile = counted(len(move.cards), "card")
            return f"{name}'s hand is empty, so the pile of {pile} is shuffled into a new one."
        if move.act is Act.LAY_DOWN:
            return f"{name} lays a card face down."
        if move.cards:
            return f"{name} has only {counted(len(move.cards), 'card')} for the war, and is out."
        return f"{name} has no card for the war, and is out."

    def in_brief(self, played: Round) -> str:
        """How a round came out, for a line that already shows its cards."""
        fought = played.wars - played.standoff
        war = f"{_war_name(fought)}{self._between(played)}. " if fought else ""
        return war + self._settlement(played, f"{len(played.pot):,}")

    def ending(self, result: Result, last: Round) -> str:
        """The result of a game, as a sentence. `last` is its last round."""
        length = f"{counted(result.rounds, 'round')} and {counted(result.wars, 'war')}"
        if result.period is not None:
            start = f"after round {result.loop_start:,}" if result.loop_start else "at the deal"
            loop = f"a loop of {counted(result.period, 'round')}"
            return f"The game never ends: the hands are as they were {start}, in {loop}."
        if result.outcome is Outcome.UNFINISHED:
            return f"The game is stopped unfinished at the cap, after {length}."
        is_counted = last.cleared and sum(map(bool, last.held.values())) > 1
        if result.outcome is Outcome.DRAW:
            reason = ", level on cards at the cap" * is_counted
            if self._setup.players > 2 and not last.cleared:
                reason = ": nobody can take the table"
            return f"The game is drawn after {length}{reason}."
        reason = ", with the most cards at the cap" * is_counted
        return f"{result.outcome.name} wins after {length}{reason}."

    def dealing(self) -> str:
        """How the hands came to be."""
        setup = self._setup
        if setup.deck:
            rest = ", then the rest of the pack shuffled" * (setup.deck.rest and not setup.shuffle)
            order = "shuffled" if setup.shuffle else f"in this order{rest}"
            return f"One deck, {order}, dealt round the table from A"
        if setup.shuffle or not any(hand.cards for hand in setup.typed_hands):
            return "The hands, shuffled"
        return f"The hands, in this order{', with the rest shuffled' * setup.uses_deck}"

    def top_cards(self, cards: Sequence[Card]) -> str:
        """How many of these are of the top rank: "3 aces"."""
        return self._top_rank.counted(len(self._tops(cards)))

    def _dealt(self, deal: Round) -> str:
        a, b, *more = deal.held.values()
        if more and {b, *more} == {a}:
            return f"The {len(deal.held)} players have {counted(a, 'card')} each."
        if more:
            counts = _listed(f"{cards:,}" for cards in deal.held.values())
            return f"The {len(deal.held)} players have {counts} cards."
        return f"A has {counted(a, 'card')} and B has {b:,}."

    def _upshot(self, frame: Frame, move: Move, player: Seat) -> str:
        """How a sentence about a card turned up ends."""
        if frame.tied:
            tie = f". {_names(move.fighters)} tie" if self._setup.players > 2 else ": a tie"
            if move.ties - 1 == self._setup.max_wars:
                return f"{tie}, and no {'more ' * (move.ties > 1)}wars are allowed."
            return f"{tie}. {_war_name(move.ties).capitalize()}!"
        if frame.victor is player:
            return f", which beats {self._beaten(frame.round, player)}."
        if frame.victor:
            card = frame.round.showing(frame.victor)
            best = f"{frame.victor.name}'s {card}" if self._setup.players > 2 else _named(card)
            return f", which loses to {best}."
        return "." if any(frame.position[player]) else ", the last card left."

    def _sum_up(self, played: Round) -> str:
        settlement = self._settlement(played, counted(len(played.pot), "card"))
        if played.winner is None:
            return settlement
        if len(played.fighters) == 1:
            return f"Nobody else can fight on. {settlement}"
        best = _named(played.showing(played.winner), "The")
        war = f" in a {_war_name(played.wars)}" if played.wars else ""
        return f"{best} beats {self._beaten(played, played.winner, war)}. {settlement}"

    def _beaten(self, played: Round, winner: Seat, where: str = "") -> str:
        """The cards that lost to the winner's, strongest first."""
        cards = [played.showing(seat) for seat in played.fighters if seat is not winner]
        cards.sort(key=self._strength, reverse=True)
        is_upset = self._strength(cards[0]) > self._strength(played.showing(winner))
        names = _listed(map(_named, cards)) if len(cards) <= 2 else "all the others"
        return f"{names}{where}{' (lowest beats highest)' * is_upset}"

    def _settlement(self, played: Round, pot: str) -> str:
        """What became of the table, and of anyone whose last card was on it."""
        if played.winner:
            sentence = f"{played.winner.name} takes {pot}{self._capture(played)}."
        elif played.act is Act.TAKE_BACK:
            sentence = "Standoff: the players take back their own cards."
        elif played.act is Act.DISCARD:
            tops = self._tops(played.discarded)
            among = f", including {self._top_names(tops)}" if tops else ""
            sentence = f"Standoff: {len(played.discarded):,} cards leave the game{among}."
        else:
            return _shortage(played)
        out = played.knocked_out if self._setup.players > 2 else []
        return f"{sentence} {_names(out)} {'are' if out[1:] else 'is'} out." if out else sentence

    def _capture(self, played: Round) -> str:
        captured = played.captured(self._top_rank.rank)
        if not captured:
            return ""
        hidden = " face down" * (not any(laid.face_up for laid in captured))
        return f", and captures {self._top_names([laid.card for laid in captured])}{hidden}"

    def _between(self, played: Round) -> str:
        """Who went to war, where that does not go without saying."""
        if self._setup.players == 2:
            return ""
        return f" between {_names(next(move.fighters for move in played.moves if move.ties))}"

    def _top_names(self, cards: Sequence[Card]) -> str:
        if len(cards) <= _MOST_CARDS_NAMED and all(card.suit for card in cards):
            return _listed(map(str, cards))
        rank = self._top_rank
        return rank.with_article if len(cards) == 1 else rank.counted(len(cards))

    def _tops(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in cards if card.rank == self._top_rank.rank]

    def _strength(self, card: Card) -> int:
        return self._strengths[card.rank]


def _shortage(played: Round) -> str:
    """Why a game ended inside a war."""
    first, *others = played.fighters
    *between, last = (f"{seat.name} has {played.held[seat]:,}" for seat in others)
    opening = f"{first.name} has {counted(played.held[first], 'card')} left to lay"
    return f"The war cannot go on: {', '.join([opening, *between])}, and {last}."


def _war_name(ties: int) -> str:
    return _WARS.get(ties, f"war of {ties} ties")


def _named(card: Card, article: str = "the") -> str:
    return f"{article} {card}" if card == JOKER else str(card)


def _names(seats: Iterable[Seat]) -> str:
    return _listed(seat.name for seat in seats)


def _listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
