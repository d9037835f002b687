"""A way of dealing: what a random deal is drawn from, and what a census counts."""

import re
from dataclasses import dataclass

from wartui_engine.errors import InputError, quoted
from wartui_engine.peer_pressure import (
    PHI,
    Dealing,
    Position,
    parse_ratio,
    random_deal,
    split_hand_size,
)
from wartui_engine.quantities import parse_count
from wartui_engine.wording import counted

HINT = (
    "30 against 22    the sizes of Alice's hand and Bob's\n"
    "52               so many cards, half each\n"
    "52 1.5           1.5 to Alice for each to Bob (or 3:2, or phi)\n"
    "52 1.5 coin      each card dealt by a coin with those odds"
)

_BETWEEN_WORDS = re.compile(r"[,;]?\s+|\bcards\b,?|\bratio\b|\br\s*=|·")


@dataclass(frozen=True)
class Deal:
    """So many cards, of which Alice is due `ratio` for each of Bob's."""

    cards: int
    ratio: float = 1.0
    dealing: Dealing = Dealing.SPLIT

    @classmethod
    def of(cls, cards: str, ratio: str = "1", dealing: str = "split", *, most: int) -> "Deal":
        size = parse_count(cards, "cards", least=2, most=most)
        return cls(size, parse_ratio(ratio), Dealing(dealing))

    @classmethod
    def parse(cls, text: str, *, most: int) -> "Deal":
        """From one field, such as "52", "52 1.5 coin" or "30 against 22"."""
        if len(sides := re.split("against|vs", text.lower())) == 2:
            alice, bob = (parse_count(side, "cards", most=most) for side in sides)
            return cls.of(str(alice + bob), f"{alice}:{bob}", most=most)
        words = [word for word in _BETWEEN_WORDS.split(text.lower()) if word]
        dealing = words.pop() if words and words[-1] in list(Dealing) else Dealing.SPLIT
        if not 1 <= len(words) <= 2:
            raise InputError(f"{quoted(text)} is not a deal. Write 52, 52 1.5 or 52 1.5 coin.")
        cards, ratio = (*words, "1")[:2]
        return cls.of(cards, ratio, dealing, most=most)

    def __str__(self) -> str:
        return f"{counted(self.cards, 'card')} · {self.sides}"

    @property
    def hands(self) -> tuple[int, int] | None:
        """Alice's number of cards and Bob's, unless a coin decides them."""
        held = split_hand_size(self.cards, self.ratio)
        return (held, self.cards - held) if self.dealing is Dealing.SPLIT else None

    @property
    def sides(self) -> str:
        if self.hands:
            return "{:,} against {:,}".format(*self.hands)
        return f"by coin, r = {self.ratio_shown}"

    @property
    def ratio_shown(self) -> str:
        return "φ" if self.ratio == PHI else f"{self.ratio:.5g}"

    @property
    def typed(self) -> str:
        """What `parse` reads back as this very deal."""
        if (hands := self.hands) and hands[1] and hands[0] / hands[1] == self.ratio:
            return "{} against {}".format(*hands)
        return f"{self.cards} cards, ratio {self._ratio_typed}" + ", coin" * (hands is None)

    @property
    def options(self) -> tuple[str, ...]:
        ratio = ("--ratio", self._ratio_typed) if self.ratio != 1 else ()
        dealing = ("--dealing", self.dealing) if self.dealing is not Dealing.SPLIT else ()
        return ("--cards", str(self.cards), *ratio, *dealing)

    @property
    def _ratio_typed(self) -> str:
        return "phi" if self.ratio == PHI else repr(self.ratio).removesuffix(".0")

    def draw(self, seed: int) -> Position:
        return random_deal(self.cards, self.ratio, self.dealing, seed)
