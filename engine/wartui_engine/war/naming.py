"""What to call a set-up, and its top rank."""

from dataclasses import dataclass

from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.setup import Setup
from wartui_engine.wording import counted

_WORDS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
_SMALL_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


@dataclass(frozen=True)
class RankName:
    """A rank as it reads in a sentence: ace, joker, 13."""

    rank: int
    singular: str

    @property
    def plural(self) -> str:
        return f"{self.singular}s"

    @property
    def with_article(self) -> str:
        leading_group = f"{self.rank:,}".split(",")[0] if self.singular.isdigit() else ""
        vowel = self.singular.startswith(("a", "8")) or leading_group in ("11", "18")
        return f"{'an' if vowel else 'a'} {self.singular}"

    def counted(self, count: int) -> str:
        """Such as "3 aces". Two numbers in a row read badly, so a numbered rank has "three 5s"."""
        if self.singular.isdigit():
            return self.spelled_out(count)
        return f"{count} {self.singular if count == 1 else self.plural}"

    def spelled_out(self, count: int) -> str:
        if count < len(_SMALL_COUNTS):
            return f"{_SMALL_COUNTS[count]} {self.singular if count == 1 else self.plural}"
        return f"{count} {'of the ' * self.singular.isdigit()}{self.plural}"


def top_rank(setup: Setup) -> RankName:
    top = max(dealing_of(setup).cards, key=lambda card: card.rank)
    return RankName(top.rank, _WORDS.get(top.name, top.name))


def title(setup: Setup) -> str:
    """The deal, the cards laid face down, and each rule that is not the usual one."""
    unusual = {
        "short": f"short: {setup.short}",
        "pickup": setup.pickup,
        "won_cards": setup.won_cards,
        "low_beats_high": "low beats high",
    }
    rules = [
        words for field, words in unusual.items() if getattr(setup, field) != getattr(Setup, field)
    ]
    # A position from the middle of a game has the usual cap, less the rounds already played.
    if not 0.99 * Setup.max_rounds <= setup.max_rounds <= Setup.max_rounds:
        rules.append(f"at most {counted(setup.max_rounds, 'round')}")
    return " · ".join([*_deal_words(setup), f"{setup.face_down} down", *rules])


def _deal_words(setup: Setup) -> list[str]:
    in_a, on_a_pile, in_b, on_b_pile = dealing_of(setup).sizes
    if setup.typed:
        return [f"{in_a + on_a_pile} v {in_b + on_b_pile} cards", *["shuffled"] * setup.shuffle]
    deal = top_rank(setup).spelled_out(in_a) if setup.deal == "four-aces" else "fair deal"
    if (setup.ranks, setup.suits, setup.jokers) == (Setup.ranks, Setup.suits, Setup.jokers):
        return [deal]
    size = f"{in_a + in_b} cards"
    in_ranks = f" in {counted(setup.ranks, 'rank')}" * (setup.suits != Setup.suits)
    return [deal, size + in_ranks]
