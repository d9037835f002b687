"""What each card of a game was worth, with luck told apart from skill.

A battle moves the user's chance in two steps. *Skill* is what the choice of card did to it, on
average over the cards that the computer might have played. *Luck* is the rest: what came of the
card that it did play. The beginner's poor mix also makes a *gift*, which best play would collect
without studying it. The chance at the start and all of these add up to the chance at the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from wartui_engine.peer_pressure.cuts import spoiling_reply, winning_cards
from wartui_engine.peer_pressure.estimate import ValueEstimate
from wartui_engine.peer_pressure.opponents import HABITS, Opponent, beginners_mix, habit
from wartui_engine.peer_pressure.outlook import INSTANT_LIMIT, Outlook
from wartui_engine.peer_pressure.position import Battle
from wartui_engine.peer_pressure.solution import Mix
from wartui_engine.wording import any_of, counted, percent

_NEGLIGIBLE = 1e-9
"""Values are good to this, so a smaller difference is no mistake."""
_HALF_A_POINT = 0.005


@dataclass(frozen=True)
class Turn:
    """One battle of a match, as the user sees it."""

    battle: Battle
    card: int
    reply: int
    before: ValueEstimate
    after: ValueEstimate
    skill: float
    """What the choice of card did to the chance. Only against the beginner can it be above 0."""
    best_cards: tuple[int, ...]
    """Empty if no card could help."""
    gift: float = 0.0
    """What the beginner's way of playing gave away."""
    against_habits: bool = False
    """Whether the card is judged by the beginner's mix, and not by the best one."""

    @property
    def cost(self) -> float:
        return max(-self.skill, 0.0)

    @property
    def luck(self) -> float:
        return self.after.value - self.before.value - self.skill - self.gift

    @property
    def is_mistake(self) -> bool:
        """Whether the card cost enough to speak of."""
        return self.cost >= _HALF_A_POINT or self._risked_a_forced_win

    @property
    def comment(self) -> str:
        if self.before.value == 0 and self.gift + abs(self.skill) < _HALF_A_POINT:
            return "The game was already lost."
        playing = "Against the beginner, playing" if self.against_habits else "Playing"
        card, best = f"the {self.card}", f"the {any_of(self.best_cards)}"
        cost = points(self.cost, self.before.is_exact)
        if self._risked_a_forced_win:
            if self.cost == 1:
                return f"Playing {card} let your forced win slip: {best} would have kept it."
            return f"Playing {card} cost you {cost}: {best} would have kept your forced win."
        if self.is_mistake:
            return f"{playing} {card} cost you {cost}: {best} would have been better."
        if self.skill >= _HALF_A_POINT:
            return f"{playing} {card} gained you {points(self.skill, self.before.is_exact)}."
        if self.before.value == 1:
            return f"Playing {card} kept your forced win."
        return f"Playing {card} was sound."

    @property
    def _risked_a_forced_win(self) -> bool:
        return self.before.value == 1 and self.card not in self.best_cards


def odds_in(outlook: Outlook, opponent: Opponent) -> ValueEstimate:
    """Face up, whatever is not a forced win is lost."""
    if opponent is Opponent.FACE_UP and outlook.chance.value < 1:
        return ValueEstimate(0.0, 0.0, 0.0)
    return outlook.chance


def judged(
    battle: Battle, last: Battle | None, opponent: Opponent, before: Outlook, after: Outlook
) -> Turn:
    position, user = before.position, before.player
    card, odds = battle.card(user), odds_in(before, opponent)
    sure = winning_cards(position, user) if odds.value == 1 else ()
    gift, against_habits = 0.0, opponent is Opponent.BEGINNER
    if card in sure or (odds.value == 0 and not against_habits):
        skill, best = 0.0, sure
    elif opponent is Opponent.FACE_UP:
        skill, best = -1.0, sure
    else:
        advice = before.advice if against_habits and not sure else {}
        worth = _worth_of_cards(card, advice, last, opponent, before)
        most = max(worth.values())
        best = sure or tuple(choice for choice in worth if worth[choice] >= most - _NEGLIGIBLE)
        if advice:
            par = sum(worth[choice] * share for choice, share in advice.items() if share)
            # Only an estimate's error can put the best mix below the value.
            skill, gift = worth[card] - par, max(par - odds.value, 0.0)
        elif sure:
            skill = worth[card] - odds.value
        else:
            skill = 0.0 if card in best else worth[card] - most
    reply, then = battle.card(user.other), odds_in(after, opponent)
    return Turn(battle, card, reply, odds, then, skill, best, gift, against_habits)


def _worth_of_cards(
    card: int, advice: Mix, last: Battle | None, opponent: Opponent, outlook: Outlook
) -> dict[int, float]:
    """The chance with the card played, with those advised, and with each that might be better."""
    position, user = outlook.position, outlook.player
    cards = {card, *filter(advice.get, advice), *outlook.cards_to_try(user, through=card)}
    if opponent is not Opponent.BEGINNER:
        return outlook.worth(sorted(cards), outlook.best_mix(user.other, through=card))
    cards.add(spoiling_reply(position, habit(position, user.other, last)))
    return outlook.worth(sorted(cards), beginners_mix(outlook, last))


@dataclass(frozen=True)
class MatchReview:
    """A game looked back on. Printing it gives the summary."""

    opponent: Opponent
    turns: tuple[Turn, ...]
    final_odds: ValueEstimate
    won: bool | None
    """None if the game is not over."""

    def __str__(self) -> str:
        return "\n".join(self.summary)

    def __repr__(self) -> str:
        return f"<MatchReview: {' '.join(self.summary)}>"

    @property
    def odds(self) -> tuple[ValueEstimate, ...]:
        """The user's chance at the start, and after each battle."""
        return (*(turn.before for turn in self.turns), self.final_odds)

    @property
    def skill(self) -> float:
        return sum(turn.skill for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def gift(self) -> float:
        return sum(turn.gift for turn in self.turns)

    @property
    def is_exact(self) -> bool:
        return all(odds.is_exact for odds in self.odds)

    @property
    def costliest(self) -> Turn | None:
        mistakes = (turn for turn in self.turns if turn.is_mistake)
        return max(mistakes, key=attrgetter("cost"), default=None)

    @property
    def turning_point(self) -> Turn | None:
        """The battle in which luck mattered most."""
        swings = (turn for turn in self.turns if abs(turn.luck) >= _HALF_A_POINT)
        return max(swings, key=lambda turn: abs(turn.luck), default=None)

    @property
    def summary(self) -> list[str]:
        """A few sentences, the most telling first."""
        if not self.turns:
            return ["No battle was played."]
        sentences = [] if self.opponent is Opponent.FACE_UP else [self._skill_and_luck]
        if worst := self.costliest:
            sentences.append(f"Battle {self.turns.index(worst) + 1}: {worst.comment}")
        elif self.opponent is Opponent.FACE_UP:
            sentences.append("Every card kept your forced win.")
        else:
            turn = self.turning_point
            luck = f" Luck mattered most in battle {self.turns.index(turn) + 1}." if turn else ""
            sentences.append(f"None of your cards was a mistake.{luck}")
        if self.opponent is Opponent.BEGINNER:
            sentences.append(HABITS)
        if not self.is_exact:
            sentences.append(f"With over {INSTANT_LIMIT} cards in play, chances are estimates.")
        return sentences

    def columns(self) -> dict[str, Sequence[float]]:
        """A row for each battle, as `pandas.DataFrame` takes them."""
        turns = self.turns
        return {
            "battle": list(range(1, len(turns) + 1)),
            "card": [turn.card for turn in turns],
            "reply": [turn.reply for turn in turns],
            "chance_before": [turn.before.value for turn in turns],
            "skill": [turn.skill for turn in turns],
            "gift": [turn.gift for turn in turns],
            "luck": [turn.luck for turn in turns],
            "chance": [turn.after.value for turn in turns],
            "low": [turn.after.low for turn in turns],
            "high": [turn.after.high for turn in turns],
            "estimated": [not (turn.before.is_exact and turn.after.is_exact) for turn in turns],
        }

    @property
    def _skill_and_luck(self) -> str:
        def effect(change: float, gain: str) -> str:
            if abs(change) < _HALF_A_POINT:
                return "cost you nothing"
            return f"{gain if change > 0 else 'cost'} you {points(abs(change), self.is_exact)}"

        gift = f"The beginner's slips {effect(self.gift, 'gave')}. "
        return (
            f"Your chance was {odds_text(self.odds[0])} at the start. "
            f"{gift * (self.gift >= _HALF_A_POINT)}"
            f"Your choices {effect(self.skill, 'gained')}, and luck {effect(self.luck, 'gave')}."
        )


def points(change: float, is_exact: bool) -> str:
    """A change of chance in percentage points, such as "about 18 points"."""
    if change < _HALF_A_POINT:
        return "less than a point"
    return ("" if is_exact else "about ") + counted(round(change * 100), "point")


def odds_text(odds: ValueEstimate) -> str:
    """A chance such as "48%", or if it is an estimate "about 48% (43% to 53%)"."""
    value, low, high = (percent(chance, 0) for chance in (odds.value, odds.low, odds.high))
    if odds.is_exact:
        return value
    middle = f"about {value}".replace("about >", "probably over ").replace(
        "about <", "probably under "
    )
    return f"{middle} ({low} to {high})" if low != high else middle
