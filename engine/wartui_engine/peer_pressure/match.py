"""A game against the computer, which plays the optimal mix and chooses before the user does."""

import random
from dataclasses import dataclass, field, replace

from wartui_engine.errors import InputError, LimitError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.cuts import winning_cards
from wartui_engine.peer_pressure.kernels.rules import after_battle, cards_to_try, count, other_hand
from wartui_engine.peer_pressure.payoffs import VALUE_LIMIT, card_at, cards_in, pack
from wartui_engine.peer_pressure.position import Battle, Player, Position
from wartui_engine.peer_pressure.solution import Solution, solve
from wartui_engine.quantities import fresh_seed
from wartui_engine.wording import any_of, counted
from wartui_engine.wording import short_percent as percent

_NEGLIGIBLE = 1e-9
"""Values are good to this, so a smaller difference is no mistake."""


@dataclass(frozen=True)
class Turn:
    """One battle of a match, with what the user's choice was worth before the cards were shown."""

    battle: Battle
    card: int
    chance: float
    """The user's chance before the battle, with best play."""
    worth: float
    """Their chance with this card against the computer's mix."""
    best_cards: tuple[int, ...]

    @property
    def cost(self) -> float:
        return 0.0 if self.card in self.best_cards else self.chance - self.worth

    @property
    def comment(self) -> str:
        if self.chance == 0:
            return "No card could help: the computer has a forced win."
        if self.card in self.best_cards:
            kept = "your forced win" if self.chance == 1 else f"your {percent(self.chance)}"
            return f"{self.card} cost nothing: against the computer's mix it keeps {kept}."
        return (
            f"{self.card} cost {percent(self.cost)}: against the computer's mix it is worth "
            f"{percent(self.worth)}, and {any_of(self.best_cards)} is worth {percent(self.chance)}."
        )


@dataclass(frozen=True)
class Match:
    """A game in progress. Playing a card returns the next one, so undoing is keeping the old."""

    user: Player
    seed: int
    solution: Solution = field(repr=False)
    committed: int | None = field(repr=False)
    """The computer's next card, drawn before the user's is known. None when the game is over."""
    turns: tuple[Turn, ...] = ()

    @classmethod
    def start(
        cls, position: Position, user: Player, seed: int | None = None, job: Job | None = None
    ) -> "Match":
        if position.winner:
            raise InputError("This game is over. Give both players a card to play it.")
        if position.size > VALUE_LIMIT:
            raise LimitError(
                f"The computer plays at most {VALUE_LIMIT} cards, not {position.size:,}. "
                "Deal fewer."
            )
        user, job = Player(user), job or Job()
        seed = fresh_seed() if seed is None else seed
        solution = solve(position, job)
        return cls(user, seed, solution, _commit(solution, user.other, seed, job))

    @property
    def position(self) -> Position:
        return self.solution.position

    @property
    def winner(self) -> Player | None:
        return self.position.winner

    @property
    def chance(self) -> float:
        """The user's chance from here, with best play."""
        chance = self.solution.chance(self.user)
        assert chance is not None, "a match is within VALUE_LIMIT"
        return chance

    @property
    def expected(self) -> float:
        """The user's chance at the start."""
        return self.turns[0].chance if self.turns else self.chance

    @property
    def cost(self) -> float:
        return sum(turn.cost for turn in self.turns)

    def play(self, card: int, job: Job | None = None) -> "Match":
        if self.committed is None:
            raise InputError("This game is over. Start another.")
        job = job or Job()
        cards = {self.user: card, self.user.other: self.committed}
        battle = self.position.battle(cards[Player.ALICE], cards[Player.BOB])
        worth = self.solution.worth(self.user)
        best = tuple(choice for choice in worth if worth[choice] >= self.chance - _NEGLIGIBLE)
        turn = Turn(battle, card, self.chance, worth[card], best)
        solution = solve(battle.after, job)
        committed = _commit(solution, self.user.other, self.seed, job)
        return replace(self, solution=solution, committed=committed, turns=(*self.turns, turn))

    def replay(self, battle: Battle, job: Job | None = None) -> "Match":
        """Play a battle from an earlier game, in which the computer's card is already known."""
        as_then = replace(self, committed=battle.card(self.user.other))
        return as_then.play(battle.card(self.user), job)


@dataclass(frozen=True)
class Score:
    """The user's results over several matches, beside what best play would be expected to win."""

    games: int = 0
    wins: int = 0
    expected: float = 0.0
    cost: float = 0.0
    """The expected wins that the user's choices gave away."""

    def __str__(self) -> str:
        games = counted(self.games, "game")
        return f"You have won {self.wins} of {games}; best play expects {self.expected:.3g}."

    @property
    def losses(self) -> int:
        return self.games - self.wins

    def after(self, match: Match) -> "Score":
        if match.winner is None:
            raise InputError("This game is not over. Play it out before scoring it.")
        wins = self.wins + (match.winner is match.user)
        return Score(self.games + 1, wins, self.expected + match.expected, self.cost + match.cost)


def _commit(solution: Solution, computer: Player, seed: int, job: Job) -> int | None:
    """The computer's card, from nothing but the position and the seed."""
    position, mix = solution.position, solution.mix(computer)
    if not mix:
        return None
    if min(solution.worth(computer.other).values()) == 1:
        return _trickiest_card(position, computer, job)
    chance = random.Random(f"{seed}:{position.size}")
    return chance.choices(list(mix), list(mix.values()))[0]


def _trickiest_card(position: Position, computer: Player, job: Job) -> int:
    """When the user cannot go wrong now: the card that leaves most ways to go wrong next time.

    Among equals it takes the one that wins most battles, which makes the game last.
    """
    user, size = pack(position, computer.other), position.size
    replies = cards_in(cards_to_try(user))

    def share_of_mistakes(hand: int) -> float:
        if other_hand(hand, size - 1) == 0:
            return 0.0
        after = Position(cards_in(hand), cards_in(other_hand(hand, size - 1)))
        return 1 - len(winning_cards(after, Player.ALICE)) / count(hand)

    def trouble(card: int) -> tuple[float, int]:
        mistakes = sum(share_of_mistakes(after_battle(user, reply, card)) for reply in replies)
        return mistakes, count(user & (card - 1))

    return card_at(position, max(cards_in(cards_to_try(other_hand(user, size))), key=trouble))
