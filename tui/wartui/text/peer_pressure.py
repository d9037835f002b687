"""The phrases that the pane and the commands share."""

from collections.abc import Mapping, Sequence

from wartui_engine.peer_pressure import (
    MEASURED_UP_TO,
    Census,
    Dealing,
    EvenDeals,
    Player,
    Position,
    ValueEstimate,
    Verdict,
)
from wartui_engine.wording import counted, percent, short_percent

COLOURS = {Player.ALICE: "$player-a", Player.BOB: "$player-b"}

_LONGEST_LABEL = 7
_LONGEST_TYPED_AS_HANDS = 12
_LONGEST_COUNT = 10**15
_SMALLEST_CHANCE = 1e-280
"""Below this, a float no longer holds a chance's digits."""

ESTIMATE_NOTE = f"Errors measured up to {MEASURED_UP_TO} cards."


def label(card: int) -> str:
    """A card for a column of a table. Neighbouring long numbers tend to differ at the end."""
    text = str(card)
    return text if len(text) <= _LONGEST_LABEL else f"{text[:2]}…{text[3 - _LONGEST_LABEL :]}"


def label_width(cards: Sequence[int]) -> int:
    """The longest label among ascending cards, which is at one end or the other."""
    return max(len(label(cards[0])), len(label(cards[-1])))


def hand_in_brief(hand: Sequence[int], width: int) -> str:
    text = " ".join(map(str, hand)) or "no cards"
    if len(text) <= width or len(hand) < 3:
        return text
    ending = f" … {hand[-1]} ({counted(len(hand), 'card')})"
    return text[: max(width - len(ending), len(str(hand[0])) + 1)].rpartition(" ")[0] + ending


def typed(position: Position) -> str:
    """The handiest text that `parse_position` reads back as this very position."""
    is_numbered_from_one = (position.cards[0], position.cards[-1]) == (1, position.size)
    is_long = position.size > _LONGEST_TYPED_AS_HANDS
    return position.owners if is_numbered_from_one and is_long else str(position)


def about(position: Position) -> str:
    """The heading of a picture or a file."""
    hands = (hand_in_brief(position.hand(player), 44) for player in Player)
    return f"Peer Pressure · {' vs '.join(hands)}"


def sizes_text(sizes: range) -> str:
    return f"{sizes[0]} to " * (len(sizes) > 1) + counted(sizes[-1], "card")


def battles_sentence(battles: Mapping[Player, int]) -> str:
    return (
        f"Alice can guarantee winning {counted(battles[Player.ALICE], 'battle')}, "
        f"and Bob {battles[Player.BOB]:,}."
    )


def estimate_sentence(estimate: ValueEstimate) -> str:
    decimals = int(estimate.high - estimate.low < 0.02)
    value, low, high = (percent(x, decimals) for x in (estimate.value, estimate.low, estimate.high))
    return f"Estimate: Alice wins {value} (range {low} to {high})."


def chance_text(chance: float) -> str:
    """An exact chance, however small: 72.36%, 0.269%, 4.61e-11."""
    if 0 < chance < _SMALLEST_CHANCE:
        return f"<{_SMALLEST_CHANCE:g}"
    if 0 < chance < 1e-4:
        return f"{chance:.2e}".replace("e-0", "e-")
    return f"{100 * chance:.3g}%" if chance < 0.01 else short_percent(chance, 2)


def deals_text(deals: int) -> str:
    """A count of deals in full, unless it is too long to read."""
    return f"{deals:,}" if deals < _LONGEST_COUNT else f"{deals:.3e}".replace("e+", "e")


def decided_chance(chances: Mapping[Verdict, float]) -> float:
    """The chance that somebody can force a win, which is 1 only if it is certain."""
    nearly_certain = 1 - 2**-53 if chances[Verdict.NEITHER] else 1.0
    return min(chances[Verdict.ALICE] + chances[Verdict.BOB], nearly_certain)


def counts_deals(census: Census) -> bool:
    """An exact census with a biased coin counts weighted deals, so only its shares mean much."""
    return not census.exact or census.dealing is Dealing.SPLIT or census.ratio == 1


def census_method(census: Census) -> str:
    if not census.exact:
        return f"A sample of {counted(census.deals, 'random deal')} from seed {census.seed}."
    if counts_deals(census):
        return f"Exact, over all {deals_text(census.deals)} deals."
    return "Exact, over every deal, each weighted by its chance."


def decided_sentence(share: str) -> str:
    return f"Someone can force a win in {share} of deals."


def mean_value_sentence(value: float) -> str:
    return f"With best play, Alice wins {chance_text(value)} of games on average."


def even_deals_sentence(even: EvenDeals) -> str:
    return (
        f"A player can guarantee {even.mean:.2f} battles on average; √(πn/8) is {even.limit:.2f}."
    )
