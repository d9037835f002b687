"""A set-up: the cards, how they are dealt, and the rules of play.

Each option is declared here, and only here. The command line, the editor, comparisons, titles and
saved files all read `OPTIONS`.
"""

# ruff: noqa: RUF009 (the calls that declare fields all end in `dataclasses.field`)

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

from wartui_engine.errors import InputError, blaming
from wartui_engine.quantities import MAX_COUNT, MAX_SEED, checked_count
from wartui_engine.war import checks
from wartui_engine.war.cards import MAX_CARDS, Card, Hand
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.kernels.state import MOST_PLAYERS, Rules
from wartui_engine.war.notation import parse_hands, written
from wartui_engine.war.options import (
    NO_CARDS,
    Cards,
    Choice,
    Flag,
    Number,
    Option,
    Topic,
    option_name,
)
from wartui_engine.war.outcome import SEATS, Outcome, outcomes_of
from wartui_engine.wording import counted

MAX_ROUNDS = 10**9
MAX_GAMES = MAX_COUNT

_PICKUPS = {
    "shuffle": "At random.",
    "winner-first": "The winner's cards in the order laid, then the loser's.",
    "loser-first": "The loser's cards in the order laid, then the winner's.",
    "a-first": "A's cards in the order laid, then B's.",
    "high-first": "Sorted, highest first.",
    "low-first": "Sorted, lowest first.",
    "last-pair-first": "From the last pair to the first, the winner's card leading.",
    "as-laid": "As the cards went down: A's, B's, A's, B's.",
}


def _declare(kind: type[Option], *description: Any, **details: Any) -> Any:
    option = kind(*description, **details)
    return field(default=option.default, metadata={"option": option})


_choice, _number = partial(_declare, Choice), partial(_declare, Number)
_flag = partial(_declare, Flag, default=False)


def _hand(seat: str, explanation: str = "", common: bool = False) -> Any:
    place = f"{seat}'s hand"
    return _declare(Cards, Topic.HANDS, explanation or f"{place}.", place, common=common)


def _pile(seat: str) -> Any:
    explanation = f"Cards that {seat} has already won, when won cards are reshuffled."
    return _declare(Cards, Topic.HANDS, explanation, f"{seat}'s pile", default=())


def _own_pickup(seat: str) -> Any:
    explanation = f"{seat}'s own order of picking up the table."
    return _choice(Topic.RULES, explanation, _PICKUPS, unset="same", title=f"{seat}: {{}}")


@dataclass(frozen=True)
class Setup:
    """Everything but luck that decides a game. The defaults are the four-aces puzzle.

    Hands and piles may be given as text or lists: `Setup(a="A K", b="rest")`,
    `Setup(a=[1, 3, 5], b=[2, 4])`. A set-up that cannot be played, or that has a field which
    would be ignored, raises `InputError`. Left out, `deal`, `players` and `max_rounds` follow from
    the other fields.
    """

    deal: str = _choice(
        Topic.DEAL,
        "How the deck is shared out. With players, a-cards or a-aces the default is fair.",
        {
            "four-aces": "A holds every card of the top rank, and the others are shuffled.",
            "fair": "The shuffled deck is shared evenly, and the first seats get the odd cards.",
        },
        unset="automatic",
        common=True,
    )
    ranks: int = _number(
        Topic.DECK,
        "Ranks in the deck. Up to 13 count down from the ace: 8 is 7 to A.",
        1,
        MAX_CARDS,
        default=13,
    )
    suits: int = _number(
        Topic.DECK,
        "Cards of each rank: 8 is two decks, and 1 makes every card distinct.",
        1,
        MAX_CARDS,
        default=4,
    )
    jokers: int = _number(
        Topic.DECK, "Jokers, which rank above everything.", 0, MAX_CARDS - 1, default=0
    )
    a: Hand | None = _hand(
        "A", "A's hand, top card first: A K 10 2, AS KH, AKT2, 1 3 5, or A K rest.", common=True
    )
    b: Hand | None = _hand(
        "B", "B's hand. rest is a share of the remaining cards, shuffled.", common=True
    )
    a_pile: tuple[Card, ...] = _pile("A")
    b_pile: tuple[Card, ...] = _pile("B")
    shuffle: bool = _flag(Topic.HANDS, "Shuffle each typed hand before every game.", common=True)
    face_down: int = _number(
        Topic.RULES,
        "Cards that each player lays face down in a war.",
        0,
        25,
        default=1,
        common=True,
    )
    short: str = _choice(
        Topic.RULES,
        "What happens to a player with too few cards for a war.",
        {
            "lose": "They lose. If all are short, the most cards win, and equal counts draw.",
            "fewer-down": "They lay fewer face down, and turn up their last. With none, they lose.",
            "last-card": "They lay what they have, and their last card stands face up.",
            "draw": "The game is drawn.",
        },
        default="lose",
        common=True,
        title="short: {}",
    )
    pickup: str = _choice(
        Topic.RULES,
        "The order in which the winner picks up the table.",
        _PICKUPS,
        default="shuffle",
        common=True,
        title="{}",
    )
    won_cards: str = _choice(
        Topic.RULES,
        "Where won cards go.",
        {
            "under": "Under the hand.",
            "reshuffle": "On a pile, which is shuffled to be the next hand.",
        },
        default="under",
        common=True,
        title="{}",
    )
    low_beats_high: bool = _flag(
        Topic.RULES, "The lowest rank in the game beats the highest.", title="low beats high"
    )
    max_rounds: int = _number(
        Topic.RULES,
        "Stop a game after this many rounds. By default a million, or more for a large deck.",
        1,
        MAX_ROUNDS,
        unset="automatic",
        title=lambda rounds: f"at most {counted(rounds, 'round')}",
    )
    lowest: int | None = _number(
        Topic.DECK,
        "Number the ranks from here up, not down from the ace: 1 gives 1, 2, 3…",
        0,
        10**6,
        unset="automatic",
    )
    at_cap: str = _choice(
        Topic.RULES,
        "How a game turns out when max-rounds stops it.",
        {
            "unfinished": "Nobody wins.",
            "count": "Whoever has most cards wins, and equal counts draw.",
        },
        default="unfinished",
        title="most cards at the cap",
    )
    players: int = _number(
        Topic.DEAL, "The players, who sit at A to F.", 2, MOST_PLAYERS, unset="two", common=True
    )
    a_cards: int | None = _number(
        Topic.DEAL, "The cards dealt to A, of two players.", 1, MAX_CARDS - 1, unset="half"
    )
    a_aces: int | None = _number(
        Topic.DEAL, "How many of A's cards are of the top rank.", 0, MAX_CARDS, unset="any"
    )
    c: Hand | None = _hand("C")
    d: Hand | None = _hand("D")
    e: Hand | None = _hand("E")
    f: Hand | None = _hand("F")
    c_pile: tuple[Card, ...] = _pile("C")
    d_pile: tuple[Card, ...] = _pile("D")
    e_pile: tuple[Card, ...] = _pile("E")
    f_pile: tuple[Card, ...] = _pile("F")
    deck: Hand | None = _declare(
        Cards, Topic.HANDS, "One deck, top card first, dealt round the table from A.", "the deck"
    )
    discarded: tuple[Card, ...] = _declare(
        Cards,
        Topic.HANDS,
        "Cards that have already left the game, which still count as its highest or lowest.",
        "the discarded cards",
        default=(),
    )
    ranking: str = _choice(
        Topic.DECK,
        "Which cards beat which. Jokers are always strongest.",
        {
            "usual": "The higher card wins, and the ace is high.",
            "ace-low": "The ace is the lowest card.",
            "one-high": "1 beats every other number, for lists that write the ace as 1.",
            "reversed": "The lower card wins.",
        },
        default="usual",
        title=lambda ranking: "lower card wins" if ranking == "reversed" else ranking,
    )
    a_pickup: str | None = _own_pickup("A")
    b_pickup: str | None = _own_pickup("B")
    max_wars: int | None = _number(
        Topic.RULES,
        "After this many wars in one round, a further tie is a standoff. 0 means no wars.",
        0,
        MAX_CARDS,
        unset="no limit",
        title=lambda wars: f"at most {counted(wars, 'war')} a round" if wars else "no wars",
    )
    standoff: str = _choice(
        Topic.RULES,
        "What becomes of the table when max-wars ends a round.",
        {"keep": "The players pick up their own cards.", "discard": "It leaves the game."},
        default="keep",
        title="standoffs discarded",
    )

    def __post_init__(self) -> None:
        settle = partial(object.__setattr__, self)
        for option in OPTIONS.values():
            settle(option.field, option.checked(getattr(self, option.field)))
        for name, cards in _parsed_cards(self).items():
            settle(name, cards)
        settle("deal", self.deal or self._usual_deal(asks_for_players=self.players is not None))
        settle("players", self.players or self.default("players"))
        checks.check(self)
        settle("max_rounds", self.max_rounds or self.default("max_rounds"))

    def __repr__(self) -> str:
        values = (
            f"{name}={written(value) if name in PLACES else value!r}"
            for name, value in self.choices().items()
        )
        return f"Setup({', '.join(values)})"

    def default(self, name: str) -> Any:
        """What a field would be if it were left out."""
        if name == "deal":
            return self._usual_deal(asks_for_players=self.players > 2)
        if name == "players":
            return max([2, *(count for count, seat in enumerate(SEATS, 1) if getattr(self, seat))])
        if name == "max_rounds":
            # A fair game takes about a quarter of the square of its cards.
            return max(10**6, 100 * len(dealing_of(self).cards) ** 2)
        return OPTIONS[option_name(name)].default

    def choices(self) -> dict[str, Any]:
        """The fields that are not at their defaults."""
        values = {option.field: getattr(self, option.field) for option in OPTIONS.values()}
        return {name: value for name, value in values.items() if value != self.default(name)}

    def rule_beyond(self, playable: Mapping[str, Collection[object] | None]) -> Option | None:
        """A rule in force that `playable` does not allow, if there is one.

        It gives the values allowed for a rule, or None for all. A rule that it does not name must
        be at its default, so a new rule is never mistaken for an old one.
        """
        for name, usual in _USUAL_RULES.items():
            allowed = playable.get(name, ())
            if allowed is not None and getattr(self, name) not in (usual, *allowed):
                return OPTIONS[option_name(name)]
        return None

    @property
    def seats(self) -> tuple[Outcome, ...]:
        """The players, each as the outcome in which they win."""
        return SEATS[: self.players]

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return outcomes_of(self.players)

    @property
    def hands(self) -> tuple[Hand | None, ...]:
        return tuple(getattr(self, seat) for seat in self.seats)

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(getattr(self, f"{seat}_pile") for seat in self.seats)

    @property
    def pickups(self) -> tuple[str, ...]:
        """The order in which each player picks up."""
        return tuple(getattr(self, f"{seat}_pickup", None) or self.pickup for seat in self.seats)

    @property
    def chance_in_play(self) -> bool:
        """Whether any chance follows the deal."""
        return "shuffle" in self.pickups or self.won_cards == "reshuffle"

    @property
    def typed_hands(self) -> list[Hand]:
        """The hands, or the one deck, that were typed."""
        return [hand for name in (*SEATS, "deck") if (hand := getattr(self, name)) is not None]

    @property
    def typed(self) -> bool:
        """Whether the hands are typed rather than dealt."""
        return bool(self.typed_hands)

    @property
    def typed_cards(self) -> tuple[Card, ...]:
        lists = (*(hand.cards for hand in self.typed_hands), *self.piles, self.discarded)
        return tuple(card for cards in lists for card in cards)

    @property
    def uses_deck(self) -> bool:
        """Whether any card comes from the deck, by a deal or as `rest`."""
        return not self.typed or any(hand.rest for hand in self.typed_hands)

    def at_position(
        self,
        hands: Sequence[Sequence[Card]],
        piles: Sequence[Sequence[Card]] = (),
        discarded: Sequence[Card] = (),
    ) -> "Setup":
        """The same rules, starting from these cards in this order. Each seat has a hand."""
        dealt = ("deal", "a_cards", "a_aces", "shuffle", *DECK_FIELDS, *PLACES)
        changes = {name: OPTIONS[option_name(name)].default for name in dealt}
        changes |= {seat: Hand(tuple(cards)) for seat, cards in zip(self.seats, hands, strict=True)}
        changes |= {f"{seat}_pile": cards for seat, cards in zip(self.seats, piles, strict=False)}
        changes["discarded"] = discarded
        return replace(self, **changes)

    def _usual_deal(self, asks_for_players: bool) -> str:
        shared_out = asks_for_players or (self.a_cards, self.a_aces) != (None, None)
        return "fair" if shared_out and not self.typed else "four-aces"


OPTIONS: dict[str, Option] = {
    option_name(each.name): replace(each.metadata["option"], name=option_name(each.name))
    for each in fields(Setup)
}
PLACES = {option.field: option.place for option in OPTIONS.values() if isinstance(option, Cards)}
"""The fields that hold cards, each with what a message calls it."""
DECK_FIELDS = checks.DECK_FIELDS


def checked_game(seed: object, game: object) -> tuple[int, int]:
    """A seed and a game number as plain integers, though a notebook may give numpy's."""
    return (
        checked_count(seed, "seed", least=0, most=MAX_SEED),
        checked_count(game, "game", least=0, most=MAX_GAMES),
    )


def _parsed_cards(setup: Setup) -> dict[str, object]:
    """Every hand and pile, by way of its text, which is why a set-up's text reproduces it."""
    texts = {}
    for name, place in PLACES.items():
        with blaming(place):
            if (cards := getattr(setup, name)) is not None:
                text = written(cards)
                texts[place] = "" if text.strip().lower() == NO_CARDS else text
    hands = parse_hands({place: text for place, text in texts.items() if text}, setup.ranking)
    parsed: dict[str, object] = {}
    for name, place in PLACES.items():
        hand = hands.get(place, Hand())
        if OPTIONS[option_name(name)].default is None:
            has_pile = hands.get(PLACES.get(f"{name}_pile", ""), Hand()).cards
            parsed[name] = hand if place in texts or has_pile else None
        elif hand.rest:
            raise InputError(f"{place} cannot hold rest: put it in a hand.")
        else:
            parsed[name] = hand.cards
    return parsed


_USUAL_RULES = {name: value for name, value in vars(Setup()).items() if name in Rules._fields}
