"""The one place where a review touches the rulebook: watching it play, and saving its state."""

from collections.abc import Callable
from ctypes import addressof, memmove, sizeof, string_at
from typing import NamedTuple

from wartui_engine.war.cards import Card
from wartui_engine.war.encoding import Encoded
from wartui_engine.war.kernels import state
from wartui_engine.war.kernels.dealer import deal
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.rows import held, laid
from wartui_engine.war.kernels.rulebook import play_round
from wartui_engine.war.review.frames import Frame, Holding, Position
from wartui_engine.war.review.rounds import Act, Move, Player, Round

_CARD_BYTES = sizeof(state.Holder().cards) // state.ROW_LENGTH


class _SavedRow(NamedTuple):
    cards: bytes
    in_hand: int


class Checkpoint(NamedTuple):
    """A game between rounds, in two bytes a card."""

    key: int
    rounds: int
    wars: int
    a: _SavedRow
    b: _SavedRow


class Table:
    """A game in play. It knows nothing of caps and cycles, so its user says when to stop."""

    def __init__(self, encoded: Encoded) -> None:
        self.game = state.Game()
        self._encoded = encoded
        self._rows = {Player.A: self.game.players[0], Player.B: self.game.players[1]}

    def deal(self, seed: int, game: int) -> "Table":
        deal(self.game, self._encoded.deck, game_key(seed, game), self._encoded.rules.players)
        return self

    def restore(self, saved: Checkpoint) -> "Table":
        game = self.game
        game.key, game.rounds, game.wars = saved[:3]
        for row, (cards, in_hand) in ((game.players[0], saved.a), (game.players[1], saved.b)):
            memmove(row.cards, cards, len(cards))
            row.table, row.hand, row.pile, row.end = 0, 0, in_hand, len(cards) // _CARD_BYTES
        return self

    def checkpoint(self) -> Checkpoint:
        game = self.game
        a, b = map(_saved, self._rows.values())
        return Checkpoint(game.key, game.rounds, game.wars, a, b)

    def position(self) -> Position:
        a, b = (
            Holding(self._cards(row, row.hand, row.pile), self._cards(row, row.pile, row.end))
            for row in self._rows.values()
        )
        return Position(a, b)

    def skip_round(self) -> int:
        """Play a round unwatched, and give the rulebook's code for how the game stands."""
        return play_round(self.game, self._encoded.rules)

    def watch_round(self, after_each_move: Callable[[], object] = lambda: None) -> Round:
        """Play a round, and write down its moves."""
        game, wars_before = self.game, self.game.wars
        made: list[tuple[Player, Act, tuple[Card, ...]]] = []
        ties_before: list[int] = []

        def note(player: Player, act: Act) -> None:
            made.append((player, act, self._cards_moved(player, act)))
            ties_before.append(game.wars - wars_before)
            after_each_move()

        def watcher(event: int, seat: int) -> None:
            note(list(Player)[seat], Act(event))

        game.watcher = watcher
        self.skip_round()
        del game.watcher
        if made[-1][1] is not Act.TAKE:
            note(min(Player, key=lambda player: held(self._rows[player])), Act.RUN_SHORT)
        # The rulebook counts a tie after the move that made it, so it shows at the next one.
        ties = [*ties_before[1:], ties_before[-1]]
        moves = tuple(Move(*move, count) for move, count in zip(made, ties, strict=True))
        return Round(game.rounds, moves, held(game.players[0]), held(game.players[1]))

    def film_round(self) -> tuple[Frame, ...]:
        """Play a round, and keep a frame of each move."""
        positions: list[Position] = []
        played = self.watch_round(lambda: positions.append(self.position()))
        return tuple(Frame(played, made, position) for made, position in enumerate(positions, 1))

    def opening_frame(self) -> Frame:
        return Frame(
            Round(0, (), held(self.game.players[0]), held(self.game.players[1])), 0, self.position()
        )

    def _cards_moved(self, player: Player, act: Act) -> tuple[Card, ...]:
        row = self._rows[player]
        if act is Act.TAKE:
            return self._cards(row, row.end - sum(map(laid, self._rows.values())), row.end)
        if act is Act.RESHUFFLE:
            return self._cards(row, row.hand, row.pile)
        return () if act is Act.RUN_SHORT else self._cards(row, row.hand - 1, row.hand)

    def _cards(self, row: state.Holder, start: int, end: int) -> tuple[Card, ...]:
        return tuple(map(self._encoded.cards.__getitem__, row.cards[start:end]))


def _saved(row: state.Holder) -> _SavedRow:
    first = addressof(row.cards) + row.hand * _CARD_BYTES
    return _SavedRow(string_at(first, held(row) * _CARD_BYTES), row.pile - row.hand)
