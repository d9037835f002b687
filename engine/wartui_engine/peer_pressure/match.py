"""A game against the computer, and the score over several."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from wartui_engine.errors import InputError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.cuts import Cut, best_cut, can_force_win, spoiling_reply
from wartui_engine.peer_pressure.dealing import random_deal
from wartui_engine.peer_pressure.estimate import ValueEstimate
from wartui_engine.peer_pressure.match_review import MatchReview, Turn, judged, odds_in
from wartui_engine.peer_pressure.opponents import Opponent, battle_of, committed_card
from wartui_engine.peer_pressure.outlook import Outlook
from wartui_engine.peer_pressure.payoffs import FRACTION_LIMIT, VALUE_LIMIT
from wartui_engine.peer_pressure.position import Battle, Player, Position
from wartui_engine.peer_pressure.solution import Mix, Solution, solve
from wartui_engine.quantities import MAX_SEED, fresh_seed
from wartui_engine.wording import counted

_OVER = "This game is over. Start another."


@dataclass(frozen=True)
class Match:
    """A game so far. It never changes: each move returns the next one."""

    opponent: Opponent
    seed: int
    outlook: Outlook = field(repr=False)
    turns: tuple[Turn, ...] = ()
    resigned: bool = False
    committed: int | None = field(default=None, repr=False)
    """The computer's next card. None in a face-up game, and when the game is over."""

    def __repr__(self) -> str:
        hands = f"{len(self.position.alice):,} cards against {len(self.position.bob):,}"
        state = f"won by {self.winner}" if self.winner else hands
        return f"<Match: {self.opponent} opponent, {counted(len(self.turns), 'battle')}, {state}>"

    @classmethod
    def start(
        cls,
        position: Position,
        user: Player = Player.ALICE,
        seed: int | None = None,
        job: Job | None = None,
        *,
        opponent: Opponent | None = None,
        battles: Iterable[Battle] = (),
    ) -> "Match":
        """Begin a game, or take one up after its `battles`. The default opponent is the best."""
        user, job = Player(user), job or Job()
        opponent = Opponent(opponent or best_opponent(position))
        check_playable(position, user, opponent)
        outlook = Outlook.of(position, user, opponent.exact_up_to, job)
        match = cls(opponent, fresh_seed() if seed is None else seed, outlook)
        for battle in battles:
            match = match._after(battle.card(user), battle.card(user.other), job)
        return match._with_card_committed()

    @property
    def user(self) -> Player:
        return self.outlook.player

    @property
    def position(self) -> Position:
        return self.outlook.position

    @property
    def deal(self) -> Position:
        """The position that the game started from."""
        return self.turns[0].battle.before if self.turns else self.position

    @property
    def battles(self) -> tuple[Battle, ...]:
        return tuple(turn.battle for turn in self.turns)

    @property
    def winner(self) -> Player | None:
        return self.user.other if self.resigned else self.position.winner

    @property
    def odds(self) -> ValueEstimate:
        """The user's chance from here with best play. Its range has no width if it is exact."""
        return odds_in(self.outlook, self.opponent)

    @property
    def is_hopeless(self) -> bool:
        """Whether the game goes on, though the computer is sure to win. The beginner never is."""
        return not self.winner and self.opponent is not Opponent.BEGINNER and self.odds.value == 0

    @property
    def solution(self) -> Solution:
        return self.outlook.solution or solve(self.position)

    @property
    def cut(self) -> Cut:
        """The user's best cut, which is the hint in a puzzle."""
        return best_cut(self.position, self.user)

    def advice(self) -> Mix:
        """How often best play would choose each of the user's cards."""
        return {} if self.winner else self.outlook.advice

    def review(self) -> MatchReview:
        won = None if self.winner is None else self.winner is self.user
        return MatchReview(self.opponent, self.turns, self.odds, won)

    def battle(self, card: int) -> Battle:
        """The battle that playing this card leads to. Unlike `play`, it takes no time."""
        if self.winner:
            raise InputError(_OVER)
        reply = spoiling_reply(self.position, card) if self.committed is None else self.committed
        return battle_of(self.position, self.user, card, reply)

    def play(self, card: int, job: Job | None = None) -> "Match":
        reply = self.battle(card).card(self.user.other)
        return self._after(card, reply, job or Job())._with_card_committed()

    def resign(self) -> "Match":
        if self.winner:
            raise InputError(_OVER)
        return replace(self, resigned=True, committed=None)

    def take_back(self, job: Job | None = None) -> "Match":
        """Undo a resignation, or else the last battle.

        The user has seen the computer's card, so it draws again, from the next seed.
        """
        if self.resigned:
            return replace(self, resigned=False)._with_card_committed()
        if not self.turns:
            raise InputError("There is no battle to take back. Play a card first.")
        before = self.turns[-1].battle.before
        outlook = Outlook.of(before, self.user, self.opponent.exact_up_to, job or Job())
        earlier = Match(self.opponent, (self.seed + 1) % (MAX_SEED + 1), outlook, self.turns[:-1])
        return earlier._with_card_committed()

    @property
    def _last(self) -> Battle | None:
        return self.turns[-1].battle if self.turns else None

    def _after(self, card: int, reply: int, job: Job) -> "Match":
        job.check()
        battle = battle_of(self.position, self.user, card, reply)
        after = Outlook.of(battle.after, self.user, self.opponent.exact_up_to, job)
        turn = judged(battle, self._last, self.opponent, self.outlook, after)
        return Match(self.opponent, self.seed, after, (*self.turns, turn))

    def _with_card_committed(self) -> "Match":
        if self.winner or self.opponent is Opponent.FACE_UP:
            return self
        card = committed_card(self.opponent, self.outlook, self._last, self.seed)
        return replace(self, committed=card)


def best_opponent(position: Position) -> Opponent:
    return Opponent.PERFECT if position.size <= VALUE_LIMIT else Opponent.STRONG


def warm_up(match: Match, job: Job) -> None:
    """Load the exact solver if this game will need it later, so that no battle has to wait."""
    if 0 < match.opponent.exact_up_to < match.position.size:
        solve(random_deal(FRACTION_LIMIT + 1, seed=0), job)


def check_playable(position: Position, user: Player, opponent: Opponent) -> None:
    if position.winner:
        raise InputError("This game is over. Give both players a card to play it.")
    opponent.check_size(position.size)
    if opponent is Opponent.FACE_UP and not can_force_win(position, user):
        raise InputError(
            f"{user.label} has no forced win here, so face up the game is lost. "
            "Choose another opponent."
        )


@dataclass(frozen=True)
class Score:
    """The user's results over several matches, beside what best play would be expected to win."""

    games: int = 0
    wins: int = 0
    expected: float = 0.0
    skill: float = 0.0
    """The expected wins that the user's choices and the beginner's gifts added, or else lost."""

    def __str__(self) -> str:
        games = counted(self.games, "game")
        return f"You have won {self.wins} of {games}; best play expects {self.expected:.3g}."

    @property
    def losses(self) -> int:
        return self.games - self.wins

    def after(self, match: Match) -> "Score":
        if match.winner is None:
            raise InputError("This game is not over. Play it out before scoring it.")
        review = match.review()
        return Score(
            self.games + 1,
            self.wins + (match.winner is match.user),
            self.expected + review.odds[0].value,
            self.skill + review.skill + review.gift,
        )
