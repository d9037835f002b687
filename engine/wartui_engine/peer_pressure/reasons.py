"""Why a verdict holds, in words that a reader of the paper will recognise."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from wartui_engine.peer_pressure.certificate import Certificate
from wartui_engine.peer_pressure.limits import SEARCH_LIMIT
from wartui_engine.peer_pressure.position import Player, Position
from wartui_engine.peer_pressure.wording import any_of
from wartui_engine.wording import counted

_THEY = {Player.ALICE: "She", Player.BOB: "He"}
_THEIR = {Player.ALICE: "her", Player.BOB: "his"}
_REPLIES_LISTED = 3


def game_over(winner: Player) -> str:
    return f"{winner.other.label} has no cards left."


def many_cards(position: Position, winner: Player) -> str:
    return (
        f"Main Lemma, first part: {_counts(position, winner)}, over φ ≈ 1.618 times as many. "
        f"{_THEY[winner]} plays {_THEIR[winner]} cards from the lowest up to use up "
        f"{winner.other.label}'s high cards, saves those captured for the next pass, and repeats."
    )


def high_cards(position: Position, winner: Player) -> str:
    return (
        f"Main Lemma, second part: {_counts(position, winner)}, over 1/φ ≈ 0.618 times as many, "
        f"and all higher. {_THEY[winner]} plays each card once and wins every battle"
        f"{_afterwards(position, winner, len(position.hand(winner)))}"
    )


def top_cards(position: Position, winner: Player, unbeatable: int) -> str:
    return (
        f"Main Lemma, after the top cards: {_counts(position, winner)}, with {unbeatable:,} that "
        f"{winner.other.label} cannot beat. {_THEY[winner]} wins "
        f"{'a battle with it' if unbeatable == 1 else 'a battle with each'}"
        f"{_afterwards(position, winner, unbeatable)}"
    )


def searched_win(position: Position, winner: Player, cards: Sequence[int]) -> str:
    if len(cards) == len(position.hand(winner)):
        return f"The Main Lemma does not apply, but every card keeps {winner.label}'s forced win."
    return (
        f"The Main Lemma does not apply, but {winner.label} keeps a forced win by playing "
        f"{any_of(cards)}. Any other card gives {winner.other.label} a chance."
    )


def spoiled(spoilers: Mapping[Player, Mapping[int, int]]) -> str:
    sentences = (_replies(announcer, replies) for announcer, replies in spoilers.items())
    return f"Any card announced in advance can be spoiled. {' '.join(sentences)}"


def intervals(certificates: Sequence[Certificate]) -> str:
    summaries = " ".join(certificate.summary for certificate in certificates)
    return f"The Main Theorem's interval strategy stops both players. {summaries}"


def unsettled(position: Position, certificates: Sequence[Certificate]) -> str:
    known = "".join(
        f" (they show only that {certificate.against.label} cannot force a win)"
        for certificate in certificates
    )
    return (
        f"The Main Lemma and the interval strategy do not settle these {position.size:,} cards"
        f"{known}. Use at most {SEARCH_LIMIT} cards, which can be searched."
    )


def _counts(position: Position, winner: Player) -> str:
    mine, theirs = len(position.hand(winner)), len(position.hand(winner.other))
    return f"{winner.label} has {counted(mine, 'card')} to {winner.other.label}'s {theirs:,}"


def _afterwards(position: Position, winner: Player, battles: int) -> str:
    mine, left = len(position.hand(winner)), len(position.hand(winner.other)) - battles
    if left <= 0:
        return f", and {winner.other.label} runs out."
    return f". That leaves {mine:,} against {left:,}, which is over φ times as many."


def _replies(announcer: Player, replies: Mapping[int, int]) -> str:
    groups = [
        f"{any_of(list(cards))} with {reply}" for reply, cards in groupby(replies, replies.get)
    ]
    if len(groups) > _REPLIES_LISTED:
        groups[_REPLIES_LISTED:] = ["and so on"]
    return f"{announcer.other.label} answers {announcer.label}'s {'; '.join(groups)}."
