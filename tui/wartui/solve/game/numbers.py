"""Naming a card by typing its number."""

import time
from dataclasses import dataclass

from wartui_engine.peer_pressure import Player, Position

_PAUSE_SECONDS = 1.0


@dataclass(frozen=True)
class TypedNumber:
    """The keys typed so far, and what they mean for a hand."""

    text: str = ""
    matches: tuple[int, ...] = ()
    """The cards of the hand whose numbers start with the text."""
    goes_on_until: float = 0.0
    """If none does, the time until which a further digit still belongs to this number.

    Otherwise typing 45, with no card in the forties, would play the 5.
    """

    def then(self, key: str, position: Position, player: Player) -> "TypedNumber":
        goes_on = self.matches or time.monotonic() < self.goes_on_until
        text = (self.text if goes_on else "") + key
        matches = tuple(card for card in position.hand(player) if str(card).startswith(text))
        longest = max(len(str(card)) for card in (position.cards[0], position.cards[-1]))
        could_go_on = not matches and len(text) < longest
        return TypedNumber(text, matches, time.monotonic() + _PAUSE_SECONDS * could_go_on)

    def ended(self) -> "TypedNumber":
        """The number as it stands when enter is pressed, if it names no card."""
        return TypedNumber(self.text)

    @property
    def card(self) -> int | None:
        """The card with exactly this number."""
        return next((card for card in self.matches if str(card) == self.text), None)

    @property
    def is_complete(self) -> bool:
        """Whether it names a card, and is not also the start of another, as 1 is of 12."""
        return self.matches == (self.card,)
