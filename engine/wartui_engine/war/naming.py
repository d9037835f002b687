"""What to call a set-up, and its top rank."""

from dataclasses import dataclass

from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.options import option_name
from wartui_engine.war.setup import OPTIONS, Setup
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
    """The strongest rank in the game."""
    dealing = dealing_of(setup)
    top = next(card for card in dealing.cards + setup.discarded if card.rank == dealing.ranks[-1])
    return RankName(top.rank, _WORDS.get(top.name, top.name))


def title(setup: Setup) -> str:
    """The deal, the cards laid face down, and each rule that is not the usual one."""
    rules = (OPTIONS[option_name(name)].worded(value) for name, value in setup.choices().items())
    down = [f"{setup.face_down} down"] * (setup.max_wars != 0)
    return " · ".join([*_deal_words(setup), *down, *filter(None, rules)])


def _deal_words(setup: Setup) -> list[str]:
    held = dealing_of(setup).held
    sizes = f"{' v '.join(map(str, held))} cards"
    aces = [] if setup.a_aces is None else [f"A has {top_rank(setup).spelled_out(setup.a_aces)}"]
    if setup.typed:
        is_ordered = not setup.shuffle and any(hand.cards for hand in setup.typed_hands)
        cards = f"one deck, {sizes}" if setup.deck else sizes
        return [cards, *aces, "in this order" if is_ordered else "shuffled"]
    if setup.deal == "four-aces":
        words = [top_rank(setup).spelled_out(held[0])]
    else:
        words = [sizes, *aces, "shuffled"] if setup.a_cards or aces else ["fair deal"]
    if setup.players > 2:
        words.append(f"{setup.players} players")
    if setup.choices().keys() & {"ranks", "suits", "jokers"}:
        in_ranks = f" in {counted(setup.ranks, 'rank')}" * (setup.suits != Setup.suits)
        words.append(counted(sum(held), "card") + in_ranks)
    return words
