"""The phrases that the pane and the commands share."""

from collections.abc import Mapping, Sequence

from wartui.text.figures import percent_with_margin
from wartui_engine.peer_pressure import Census, Dealing, EvenDeals, Method, Player, Position
from wartui_engine.wording import counted

COLOURS = {Player.ALICE: "$player-a", Player.BOB: "$player-b"}

_LONGEST_LABEL = 7
_LONGEST_TYPED_AS_HANDS = 12
_JUDGED = {Method.SEARCH: "each one searched", Method.CERTIFICATES: "judged by certificates"}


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


def battles_sentence(battles: Mapping[Player, int]) -> str:
    return (
        f"Alice can guarantee winning {counted(battles[Player.ALICE], 'battle')}, "
        f"and Bob {battles[Player.BOB]}."
    )


def counts_deals(census: Census) -> bool:
    """An exact census with a biased coin counts weighted deals, so only its shares mean much."""
    return not census.exact or census.dealing is Dealing.SPLIT or census.ratio == 1


def census_counts(census: Census) -> dict[str, int]:
    unknown = {"Unknown": census.unknown} if census.method is Method.CERTIFICATES else {}
    return {"Alice": census.alice, "Bob": census.bob, "Neither": census.neither} | unknown


def census_method(census: Census) -> str:
    if not census.exact:
        deals = counted(census.deals, "random deal")
        return f"{deals} from seed {census.seed}, {_JUDGED[census.method]}."
    if counts_deals(census):
        return f"Exact, over all {census.deals:,} deals."
    return "Exact, over every deal, each weighted by its chance."


def census_finding(census: Census) -> str:
    proven = percent_with_margin(census.decided)
    if not census.unknown:
        return f"Someone can force a win in {proven} of deals."
    at_most = percent_with_margin(census.decided_at_most)
    return f"A forced win is proven in {proven} of deals, and possible in {at_most}."


def even_deals_finding(even: EvenDeals) -> str:
    return (
        f"A player can guarantee {even.mean:.2f} battles on average: "
        f"{even.mean / even.root:.2f} × √{even.cards}."
    )
