"""A game laid open for review: any frame of it, and where its wars and captures are.

A review keeps a few bytes a round and a checkpoint every few hundred rounds. A frame is found by
replaying the rulebook from the checkpoint before it.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.game import Result, play, play_interpreted
from wartui_engine.war.naming import top_rank
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.review.narration import Narrator
from wartui_engine.war.review.playback import Checkpoint, Playback, RoundNotes, loaded_if_long
from wartui_engine.war.review.rounds import Frame, Round, Seat
from wartui_engine.war.setup import Setup, checked_game

REVIEW_LIMIT = 10_000_000
"""The most rounds of a game under review, which with 1,024 cards take 100 to 200 MB."""
OPENING_ROUNDS = 1000
_STRETCH = 500
"""The rounds from one checkpoint to the next."""


def review_game(setup: Setup, seed: int, game: int = 0, job: Job | None = None) -> "Review":
    """Review the whole of a game. One of over `REVIEW_LIMIT` rounds raises `LimitError`."""
    result = _result_within(REVIEW_LIMIT, setup, seed, game, job)
    if result is None:
        raise LimitError(
            f"This game runs past {REVIEW_LIMIT:,} rounds, the most that can be reviewed: "
            "lower max-rounds, or use wartui play."
        )
    return Review(setup, seed, game, result, job)


def review_opening(setup: Setup, seed: int, game: int = 0) -> "Review":
    """Review at most `OPENING_ROUNDS` of a game, which is quick and never needs the compiler."""
    return Review(setup, seed, game, _opening_result(setup, seed, game))


def _opening_result(setup: Setup, seed: int, game: int) -> Result | None:
    # Proving a cycle takes the referee up to four times its rounds.
    rounds = OPENING_ROUNDS * (1 if setup.chance_in_play else 4)
    result = play_interpreted(setup, seed, game, rounds)
    return result if result and result.rounds <= OPENING_ROUNDS else None


def _result_within(
    rounds: int, setup: Setup, seed: int, game: int, job: Job | None
) -> Result | None:
    if setup.max_rounds <= rounds:
        return play(setup, seed, game, job=job)
    result = play(replace(setup, max_rounds=rounds, at_cap="unfinished"), seed, game, job=job)
    # Where the cards are counted at the cap, a game that loops is played all the way there.
    is_cycle = result.outcome is Outcome.CYCLE and setup.at_cap == "unfinished"
    return result if result.outcome.ended or is_cycle else None


class Review:
    """Made by `review_game`. It never changes, so threads may share it."""

    def __init__(
        self, setup: Setup, seed: int, game: int, result: Result | None, job: Job | None = None
    ) -> None:
        self.setup = setup
        self.seed, self.game = checked_game(seed, game)
        self.result = result
        """None if this is only the opening of a longer game."""
        self.rounds = OPENING_ROUNDS if result is None else result.rounds
        self.top_rank = top_rank(setup)
        self.narrator = Narrator(setup)
        dealing = dealing_of(setup)
        self.varies = setup.chance_in_play or bool(dealing.shuffled)
        """Whether other game numbers give other games."""
        self.cards, self.distinct_cards = len(dealing.cards), frozenset(dealing.cards)
        playback = Playback(setup).deal(self.seed, self.game)
        self.deal = playback.opening_frame()
        self._notes = RoundNotes.blank(self.rounds, setup.players)
        self._checkpoints = list(self._note_rounds(playback, job or Job()))
        self._stretch = lru_cache(maxsize=8)(self._replay_stretch)
        self._frames = lru_cache(maxsize=8)(lambda number: self._before(number).film_round())
        self._round = lru_cache(maxsize=256)(lambda number: self._before(number).watch_round())
        if sum(self._notes.cards[-setup.players :]) < self.cards:
            # When a game ends inside a war, nobody takes the table and each keeps their share.
            owned = map(self.after(self.rounds).owned, setup.seats)
            self._notes.cards[-setup.players :] = array("H", map(len, owned))

    def __repr__(self) -> str:
        return f"<Review of seed {self.seed}, game {self.game}: {self.result}>"

    # Moving about

    def round(self, number: int) -> Round:
        """A round by its number, counted from 1."""
        return self._round(number) if self._checked(number) else self.deal.round

    def frames(self, number: int) -> tuple[Frame, ...]:
        """A round, move by move. Round 0 has the deal as its one frame."""
        return self._frames(number) if self._checked(number) else (self.deal,)

    def after(self, number: int) -> Frame:
        """The last frame of a round."""
        return self.frames(number)[-1]

    def next(self, frame: Frame) -> Frame:
        """The frame one move on. The last frame is its own next."""
        if not frame.between_rounds:
            return self.frames(frame.round.number)[frame.moves_made]
        return self.frames(frame.round.number + 1)[0] if frame.rounds_done < self.rounds else frame

    def previous(self, frame: Frame) -> Frame:
        """The frame one move back. The deal is its own previous."""
        if frame.moves_made > 1:
            return self.frames(frame.round.number)[frame.moves_made - 2]
        return self.after(max(frame.round.number - 1, 0))

    def __iter__(self) -> Iterator[Frame]:
        for number in range(self.rounds + 1):
            yield from self.frames(number)

    def result_at(self, frame: Frame) -> Result | None:
        """The result, if the game has reached it by this frame."""
        return self.result if frame.rounds_done == self.rounds else None

    def setup_at(self, frame: Frame) -> Setup:
        """The rest of the game as a set-up of its own.

        Cards at stake go back on top of their hands, from where they are laid just as before.
        """
        if self.result_at(frame):
            raise InputError("The game is over here: go back a card to play on from there.")
        setup, position = self.setup, frame.position
        hands = [frame.at_stake(seat) + position[seat].hand for seat in setup.seats]
        piles = [position[seat].pile for seat in setup.seats]
        rest = setup.at_position(hands, piles, position.discarded)
        # The default cap is only a safety net, unless it settles games or has stopped this one.
        is_safety_net = (
            setup.max_rounds == setup.default("max_rounds")
            and setup.at_cap == "unfinished"
            and not (self.result and self.result.outcome is Outcome.UNFINISHED)
        )
        left = setup.max_rounds - frame.rounds_done
        cap = rest.default("max_rounds") if is_safety_net else left
        return rest if cap == rest.max_rounds else replace(rest, max_rounds=cap)

    def ending(self) -> str:
        """The result of the whole game, as a sentence."""
        assert self.result, "An opening has no ending"
        return self.narrator.ending(self.result, self.round(self.rounds))

    def cards_held(self, player: Seat) -> Sequence[int]:
        """How many cards a player owns at the deal, and after each round."""
        return memoryview(self._notes.cards)[self.setup.seats.index(player) :: self.setup.players]

    def taker(self, number: int) -> Seat | None:
        """Who won a round, without replaying it."""
        counts = ((seat, self.cards_held(seat)) for seat in self.setup.seats)
        return next((seat for seat, held in counts if held[number] > held[number - 1]), None)

    def round_lost(self, player: Seat) -> int | None:
        """The round after which a player has no cards, if there is one."""
        number = bisect_left(self.cards_held(player), True, key=lambda cards: not cards)
        return number if number <= self.rounds else None

    # Searching

    def next_war(self, after: int) -> int | None:
        """The number of the next round that has a war."""
        return _found(self._notes.wars.find(1, after + 1))

    def previous_war(self, before: int) -> int | None:
        return _found(self._notes.wars.rfind(1, 0, before))

    def next_capture(self, after: int) -> int | None:
        """The next round in which a card of the top rank changes hands."""
        return _found(self._notes.captures.find(1, after + 1))

    def previous_capture(self, before: int) -> int | None:
        return _found(self._notes.captures.rfind(1, 0, before))

    def next_tie(self, frame: Frame) -> Frame | None:
        """The frame at which the next war breaks out."""
        is_yet_to_come = not (frame.so_far.wars or frame.between_rounds)
        return self._first_tie(self.next_war(frame.round.number - is_yet_to_come))

    def previous_tie(self, frame: Frame) -> Frame | None:
        """The frame at which the war before this frame broke out, perhaps in this very round."""
        has_been = bool(self.previous(frame).so_far.wars and frame.moves_made > 1)
        return self._first_tie(self.previous_war(frame.round.number + has_been))

    def _first_tie(self, number: int | None) -> Frame | None:
        return None if number is None else next(each for each in self.frames(number) if each.tied)

    def biggest_pot(self) -> int:
        """The first of the rounds in which most cards changed hands."""
        import numpy as np

        cards = np.frombuffer(self._notes.cards, np.int16).reshape(-1, self.setup.players)
        return int(np.diff(cards, axis=0).clip(0).argmax()) // self.setup.players + 1

    # Checkpoints

    def _note_rounds(self, playback: Playback, job: Job) -> Iterator[Checkpoint]:
        compiled = loaded_if_long(self.rounds, job)
        for done in range(0, self.rounds, _STRETCH):
            job.report(done / self.rounds)
            yield playback.checkpoint()
            numbers = range(done + 1, min(done + _STRETCH, self.rounds) + 1)
            playback.note_rounds(self._notes, numbers, compiled)

    def _replay_stretch(self, stretch: int) -> list[Checkpoint]:
        """The game before each round of a stretch."""
        befores = [self._checkpoints[stretch]]
        playback = Playback(self.setup).restore(befores[0])
        for _ in range(min(_STRETCH, self.rounds - stretch * _STRETCH) - 1):
            playback.skip_round()
            befores.append(playback.checkpoint())
        return befores

    def _before(self, number: int) -> Playback:
        stretch, place = divmod(number - 1, _STRETCH)
        return Playback(self.setup).restore(self._stretch(stretch)[place])

    def _checked(self, number: int) -> int:
        if not 0 <= number <= self.rounds:
            raise InputError(f"round must be from 0 to {self.rounds:,}, not {number:,}.")
        return number


def _found(place: int) -> int | None:
    return None if place < 0 else place
