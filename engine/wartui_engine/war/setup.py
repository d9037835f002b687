"""A set-up: the cards, how they are dealt, and the rules of play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from wartui_engine.errors import InputError, LimitError, blaming, quoted
from wartui_engine.quantities import MAX_COUNT, MAX_SEED, checked_count
from wartui_engine.war.cards import JOKER, MAX_CARDS, Card, Hand
from wartui_engine.war.decks import deck, lowest_rank_for, remainder
from wartui_engine.war.notation import parse_hands, written
from wartui_engine.war.outcome import SEATS, Outcome, outcomes_of

Deal = Literal["four-aces", "fair"]
Short = Literal["lose", "last-card", "draw"]
Pickup = Literal[
    "shuffle", "winner-first", "loser-first", "a-first", "high-first", "last-pair-first"
]
WonCards = Literal["under", "reshuffle"]

MAX_FACE_DOWN = 25
MAX_ROUNDS = 10**9
MAX_GAMES = MAX_COUNT

CHOICES: dict[str, tuple[str, ...]] = {
    "deal": get_args(Deal),
    "short": get_args(Short),
    "pickup": get_args(Pickup),
    "won_cards": get_args(WonCards),
}
BOUNDS = {
    "ranks": (1, MAX_CARDS),
    "suits": (1, MAX_CARDS),
    "jokers": (0, MAX_CARDS - 1),
    "lowest": (0, 10**6),
    "face_down": (0, MAX_FACE_DOWN),
    "max_rounds": (1, MAX_ROUNDS),
}
FLAGS = ("shuffle", "low_beats_high")
PLACES = {"a": "A's hand", "b": "B's hand", "a_pile": "A's pile", "b_pile": "B's pile"}
DECK_FIELDS = ("ranks", "suits", "jokers", "lowest")


@dataclass(frozen=True)
class Setup:
    """Everything but luck that decides a game. The defaults are the four-aces puzzle.

    Hands and piles may be given as text or lists: `Setup(a="A K", b="rest")`,
    `Setup(a=[1, 3, 5], b=[2, 4])`. A set-up that cannot be played, or that has a field which
    would be ignored, raises `InputError`.
    """

    deal: Deal = "four-aces"
    ranks: int = 13
    suits: int = 4
    jokers: int = 0
    a: Hand | None = None
    b: Hand | None = None
    a_pile: tuple[Card, ...] = ()
    b_pile: tuple[Card, ...] = ()
    shuffle: bool = False
    face_down: int = 1
    short: Short = "lose"
    pickup: Pickup = "shuffle"
    won_cards: WonCards = "under"
    low_beats_high: bool = False
    max_rounds: int = 1_000_000
    lowest: int | None = None
    """The deck's lowest rank. None counts down from the ace, or up from 1 where that cannot be."""

    def __post_init__(self) -> None:
        for field, value in (_checked_values(self) | _parsed_hands(self)).items():
            object.__setattr__(self, field, value)
        if self.typed:
            _check_typed_hands(self)
        else:
            _check_dealt_hands(self)

    @property
    def seats(self) -> tuple[Outcome, ...]:
        """The players, each as the outcome in which they win."""
        return SEATS[:2]

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return outcomes_of(len(self.seats))

    @property
    def chance_in_play(self) -> bool:
        """Whether any chance follows the deal."""
        return self.pickup == "shuffle" or self.won_cards == "reshuffle"

    @property
    def typed(self) -> bool:
        """Whether the hands are typed rather than dealt."""
        return self.a is not None or self.b is not None

    @property
    def typed_cards(self) -> tuple[Card, ...]:
        a, b = self.a or Hand(), self.b or Hand()
        return a.cards + self.a_pile + b.cards + self.b_pile

    @property
    def uses_deck(self) -> bool:
        """Whether any card comes from the deck, by a deal or as `rest`."""
        return not self.typed or any(hand and hand.rest for hand in (self.a, self.b))

    def untyped_cards(self) -> tuple[Card, ...]:
        """The cards that come from the deck, lowest first."""
        if not self.uses_deck:
            return ()
        size = self.ranks * self.suits + self.jokers
        if size > MAX_CARDS:
            raise LimitError(
                f"a game holds at most {MAX_CARDS:,} cards, and this deck has {size:,}: "
                "lower ranks, suits or jokers."
            )
        typed, lowest = self.typed_cards, self.lowest
        if lowest is None:
            lowest = lowest_rank_for(typed, self.ranks, self.suits)
        return remainder(deck(self.ranks, self.suits, self.jokers, lowest), typed)

    def at_position(
        self,
        a: Sequence[Card],
        b: Sequence[Card],
        a_pile: Sequence[Card] = (),
        b_pile: Sequence[Card] = (),
    ) -> "Setup":
        """The same rules, starting from these cards in this order."""
        return replace(
            self,
            a=Hand(tuple(a)),
            b=Hand(tuple(b)),
            a_pile=tuple(a_pile),
            b_pile=tuple(b_pile),
            **defaults("deal", "shuffle", *DECK_FIELDS),
        )


def checked_game(seed: object, game: object) -> tuple[int, int]:
    """A seed and a game number as plain integers, though a notebook may give numpy's."""
    return (
        checked_count(seed, "seed", least=0, most=MAX_SEED),
        checked_count(game, "game", least=0, most=MAX_GAMES),
    )


def defaults(*fields: str) -> dict[str, Any]:
    return {field: getattr(Setup, field) for field in fields}


def option_name(field: str) -> str:
    return field.replace("_", "-")


def not_a_choice(name: str, value: object, choices: Sequence[str]) -> InputError:
    listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
    return InputError(f"{name} must be {listed}, not {quoted(str(value))}.")


def _checked_values(setup: Setup) -> dict[str, object]:
    for field, choices in CHOICES.items():
        if getattr(setup, field) not in choices:
            raise not_a_choice(option_name(field), getattr(setup, field), choices)
    for field in FLAGS:
        if not isinstance(getattr(setup, field), bool):
            raise not_a_choice(option_name(field), getattr(setup, field), ("True", "False"))
    return {
        field: checked_count(getattr(setup, field), option_name(field), least=least, most=most)
        for field, (least, most) in BOUNDS.items()
        if field != "lowest" or setup.lowest is not None
    }


def _parsed_hands(setup: Setup) -> dict[str, object]:
    """Every hand and pile, by way of its text, which is why a set-up's text reproduces it."""
    texts = {}
    for field, place in PLACES.items():
        with blaming(place):
            texts[place] = "" if getattr(setup, field) is None else written(getattr(setup, field))
    hands = parse_hands(texts)
    parsed: dict[str, object] = {}
    for hand_field, pile_field in (("a", "a_pile"), ("b", "b_pile")):
        pile = hands[PLACES[pile_field]]
        if pile.rest:
            raise InputError(f"{PLACES[pile_field]} cannot hold rest: put it in a hand.")
        parsed[pile_field] = pile.cards
        if pile.cards or getattr(setup, hand_field) is not None:
            parsed[hand_field] = hands[PLACES[hand_field]]
    return parsed


def _check_dealt_hands(setup: Setup) -> None:
    if setup.shuffle:
        raise InputError("shuffle is for typed hands, and a deal is shuffled anyway: turn it off.")
    cards = setup.untyped_cards()
    if len(cards) < 2:
        raise InputError("a deck of one card leaves B with none: raise ranks or suits.")
    if setup.deal == "four-aces" and cards[0].rank == cards[-1].rank:
        raise InputError(
            "the four-aces deal gives A every card of a one-rank deck: raise ranks, or deal fair."
        )


def _check_typed_hands(setup: Setup) -> None:
    if setup.a is None or setup.b is None:
        missing = PLACES["a" if setup.a is None else "b"]
        raise InputError(f"{missing} is missing: type its cards, or rest for all the others.")
    if setup.deal != Setup.deal:
        raise deal_with_typed_hands(setup.deal)
    if setup.a.rest and setup.b.rest:
        raise InputError("only one hand can take the rest: for two random hands, deal fair.")
    if (setup.a_pile or setup.b_pile) and setup.won_cards != "reshuffle":
        raise InputError("a pile needs won-cards set to reshuffle: set it, or drop the pile.")
    if len(setup.typed_cards) > MAX_CARDS:
        raise LimitError(
            f"a game holds at most {MAX_CARDS:,} cards, and these hands have "
            f"{len(setup.typed_cards):,}: use fewer."
        )
    rest = setup.untyped_cards()
    for field, hand, pile in (("a", setup.a, setup.a_pile), ("b", setup.b, setup.b_pile)):
        if not (hand.cards or pile or (hand.rest and rest)):
            cause = "the typed cards leave no rest" if hand.rest else "it is empty"
            raise InputError(f"{PLACES[field]} needs a card to start with, and {cause}.")
    if not setup.uses_deck:
        _check_deck_describes_hands(setup)


def deal_with_typed_hands(deal: str) -> InputError:
    return InputError(f"deal {deal} and typed hands both say who holds what: drop one of them.")


def _check_deck_describes_hands(setup: Setup) -> None:
    """Without `rest` the deck plays no part, so it may only say what is true of the hands."""
    copies = Counter(card.rank for card in setup.typed_cards)
    jokers = copies.pop(JOKER.rank, 0)
    found = (len(copies), max(copies.values(), default=0), jokers, min(copies, default=None))
    for field, in_hands in zip(DECK_FIELDS, found, strict=True):
        value = getattr(setup, field)
        if value not in (getattr(Setup, field), in_hands):
            raise InputError(
                f"{field} {value} has no effect when every card is typed: "
                "drop it, or end a hand with rest."
            )
