"""The one place where a review touches the rulebook: watching it play, and saving its state."""

from array import array
from collections import Counter
from collections.abc import Callable
from ctypes import addressof, memmove, sizeof, string_at
from functools import cache
from typing import NamedTuple

from wartui_engine.compiling import kernel, require
from wartui_engine.jobs import Job
from wartui_engine.war.cards import Card
from wartui_engine.war.encoding import encode
from wartui_engine.war.game import INTERPRETED_ROUNDS
from wartui_engine.war.kernels import state
from wartui_engine.war.kernels.dealer import deal
from wartui_engine.war.kernels.primitives import each
from wartui_engine.war.kernels.random_stream import game_key
from wartui_engine.war.kernels.referee import at_the_cap
from wartui_engine.war.kernels.round_notes import note_rounds
from wartui_engine.war.kernels.rows import held, laid
from wartui_engine.war.kernels.rulebook import play_round
from wartui_engine.war.outcome import OUTCOMES, Outcome
from wartui_engine.war.review.rounds import Act, Frame, Holding, Holdings, Move, Round, Seat
from wartui_engine.war.setup import Setup

_CARD_BYTES = sizeof(state.Holder().cards) // state.ROW_LENGTH
_ROUNDS_A_CALL = 200_000
_ACTS = {
    state.LAID_UP: Act.TURN_UP,
    state.LAID_DOWN: Act.LAY_DOWN,
    state.RESHUFFLED: Act.RESHUFFLE,
    state.PUT_OUT: Act.DROP_OUT,
    state.TOOK_UP: Act.TAKE,
    state.TOOK_BACK: Act.TAKE_BACK,
    state.DISCARDED: Act.DISCARD,
}


class Checkpoint(NamedTuple):
    """A game between rounds, in two bytes a card."""

    key: int
    rounds: int
    wars: int
    rows: tuple[tuple[bytes, int], ...]
    """Each player's cards, and how many of them are in the hand."""


class RoundNotes(NamedTuple):
    """What `note_rounds` writes: an entry for the start, and one for each round after it."""

    cards: "array[int]"
    wars: bytearray
    captures: bytearray

    @classmethod
    def blank(cls, rounds: int, players: int) -> "RoundNotes":
        entries = rounds + 1
        return cls(array("H", [0]) * (entries * players), bytearray(entries), bytearray(entries))


class Playback:
    """A game in play. It knows nothing of cycles, so its user says when to stop."""

    def __init__(self, setup: Setup) -> None:
        self.game = state.Game()
        self._setup, self._encoded = setup, encode(setup, suited=True)
        self._rows = dict(zip(setup.seats, self.game.players, strict=False))

    def deal(self, seed: int, game: int) -> "Playback":
        deal(self.game, self._encoded.deck, game_key(seed, game), self._setup.players)
        return self

    def restore(self, saved: Checkpoint) -> "Playback":
        self.game.key, self.game.rounds, self.game.wars, rows = saved
        for row, (cards, in_hand) in zip(self._rows.values(), rows, strict=True):
            memmove(row.cards, cards, len(cards))
            row.table, row.hand, row.pile, row.end = 0, 0, in_hand, len(cards) // _CARD_BYTES
        return self

    def checkpoint(self) -> Checkpoint:
        game = self.game
        return Checkpoint(game.key, game.rounds, game.wars, tuple(map(_saved, self._rows.values())))

    def position(self) -> Holdings:
        """The position between rounds."""
        return Holdings(self._holdings(), self._discarded())

    def opening_frame(self) -> Frame:
        return Frame(Round(0, (), self._held()), 0, self.position())

    # Playing unwatched

    def skip_round(self) -> Outcome | None:
        """Play a round, and give the outcome if that round, or the cap, ends the game."""
        standing = play_round(self.game, self._encoded.rules)
        if standing == state.PLAYING and self.game.rounds == self._setup.max_rounds:
            standing = at_the_cap(self.game, self._encoded.rules)
        return OUTCOMES.get(standing)

    def last_laid(self) -> list[int]:
        """How many cards each player laid in the last round."""
        return [laid(row) for row in self._rows.values()]

    def note_rounds(self, notes: RoundNotes, entries: range, compiled: bool) -> None:
        """Play a round for each of these entries of the notes."""
        players = self._setup.players
        start = array("H", self._held().values())
        notes.cards[(entries.start - 1) * players : entries.start * players] = start
        note = _compiled_note_rounds() if compiled else note_rounds
        note(self.game, self._encoded.rules, entries.start, entries.stop, *notes)

    def skip_to(self, number: int, job: Job) -> "Playback":
        """Play on to the end of a round, however far off."""
        compiled = loaded_if_long(number, job)
        notes = RoundNotes.blank(min(number, _ROUNDS_A_CALL), self._setup.players)
        while left := number - self.game.rounds:
            job.check()
            self.note_rounds(notes, range(1, min(left, _ROUNDS_A_CALL) + 1), compiled)
        return self

    # Watching

    def watch_round(self, after_each_move: Callable[[], object] = lambda: None) -> Round:
        """Play a round, and write down its moves."""
        seats, moves = self._setup.seats, list[Move]()
        ties, fighters = 0, tuple(seat for seat, row in self._rows.items() if held(row))

        def watcher(event: int, who: int) -> None:
            nonlocal ties, fighters
            if event == state.TIED:
                ties, fighters = ties + 1, tuple(seats[place] for place in each(who))
                moves[-1] = moves[-1]._replace(ties=ties, fighters=fighters)
                return
            player, act = seats[who], _ACTS[event]
            if act is Act.DROP_OUT:
                fighters = tuple(seat for seat in fighters if seat is not player)
            cards = self._cards_moved(player, act, moves)
            if act in (Act.TAKE_BACK, Act.DISCARD):
                # The rulebook clears the stacks one by one, but half a standoff is no position.
                cleared = moves.pop().cards if moves[-1].act is act else ()
                moves.append(Move(None, act, cleared + cards, ties, fighters))
            else:
                moves.append(Move(player, act, cards, ties, fighters))
                after_each_move()

        self.game.watcher = watcher
        self.skip_round()
        del self.game.watcher
        if moves[-1].act is Act.TURN_UP:
            moves.append(Move(None, Act.RUN_SHORT, (), ties, fighters))
        if moves[-1].player is None:
            after_each_move()
        return Round(self.game.rounds, tuple(moves), self._held())

    def film_round(self) -> tuple[Frame, ...]:
        """Play a round, and keep a frame of each move."""
        discarded, positions = self._discarded(), list[Holdings]()
        played = self.watch_round(lambda: positions.append(Holdings(self._holdings(), discarded)))
        if played.discarded:
            positions[-1] = self.position()
        return tuple(Frame(played, made, position) for made, position in enumerate(positions, 1))

    def _cards_moved(self, player: Seat, act: Act, earlier: list[Move]) -> tuple[Card, ...]:
        row = self._rows[player]
        match act:
            case Act.TURN_UP | Act.LAY_DOWN:
                return self._cards(row, row.hand - 1, row.hand)
            case Act.TAKE:
                return self._cards(row, row.end - sum(self.last_laid()), row.end)
            case Act.TAKE_BACK:
                return self._cards(row, row.end - laid(row), row.end)
            case Act.RESHUFFLE:
                return self._cards(row, row.hand, row.pile)
            case Act.DROP_OUT:
                played = sum(
                    each.player is player and each.act != Act.RESHUFFLE for each in earlier
                )
                return self._cards(row, row.table + played, row.hand)
        return self._cards(row, row.table, row.hand)

    def _held(self) -> dict[Seat, int]:
        return {seat: held(row) for seat, row in self._rows.items()}

    def _holdings(self) -> dict[Seat, Holding]:
        return {
            seat: Holding(self._cards(row, row.hand, row.pile), self._cards(row, row.pile, row.end))
            for seat, row in self._rows.items()
        }

    def _discarded(self) -> tuple[Card, ...]:
        """Between rounds, whatever was dealt and nobody holds, strongest first."""
        if self._setup.standoff != "discard":
            return ()
        gone = Counter(self._encoded.deck.cards[: self._encoded.deck.size])
        gone[state.BLANK] = 0
        for row in self._rows.values():
            gone.subtract(row.cards[row.hand : row.end])
        cards = map(self._encoded.cards.__getitem__, sorted(gone.elements(), reverse=True))
        return (*self._setup.discarded, *cards)

    def _cards(self, row: state.Holder, start: int, end: int) -> tuple[Card, ...]:
        return tuple(map(self._encoded.cards.__getitem__, row.cards[start:end]))


def _saved(row: state.Holder) -> tuple[bytes, int]:
    first = addressof(row.cards) + row.hand * _CARD_BYTES
    return string_at(first, held(row) * _CARD_BYTES), row.pile - row.hand


def loaded_if_long(rounds: int, job: Job) -> bool:
    """Whether so many rounds are worth compiled code, which is then made ready."""
    if rounds > INTERPRETED_ROUNDS:
        require(compiled_notes_are_right, job)
    return rounds > INTERPRETED_ROUNDS


@cache
def _compiled_note_rounds() -> Callable[..., None]:
    from wartui_engine.war.kernels.compiled import as_record

    compiled = kernel(note_rounds)
    return lambda game, *others: compiled(as_record(game), *others)


def compiled_notes_are_right() -> bool:
    """The known answer is plain Python's, for rounds with wars, reshuffles and captures."""
    setup, rounds = Setup(players=3, ranks=5, suits=12, won_cards="reshuffle"), 40

    def played(compiled: bool) -> tuple[RoundNotes, Checkpoint]:
        notes, playback = RoundNotes.blank(rounds, setup.players), Playback(setup).deal(1, 0)
        playback.note_rounds(notes, range(1, rounds + 1), compiled)
        return notes, playback.checkpoint()

    return played(compiled=True) == played(compiled=False)
