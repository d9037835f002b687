"""Who has a winning strategy in a position, and on what ground."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wartui_engine.errors import LimitError
from wartui_engine.jobs import Job
from wartui_engine.peer_pressure import forcing, reasons
from wartui_engine.peer_pressure.certificate import Certificate, find_certificate
from wartui_engine.peer_pressure.kernels.lemmas import main_lemma_wins, outnumbers
from wartui_engine.peer_pressure.limits import SEARCH_LIMIT
from wartui_engine.peer_pressure.packed import card_at, cards_in, pack
from wartui_engine.peer_pressure.position import Player, Position, Verdict


class Ground(StrEnum):
    """What settles a verdict."""

    GAME_OVER = "game-over"
    MANY_CARDS = "many-cards"
    """The Main Lemma's first part: over φ times as many cards."""
    HIGH_CARDS = "high-cards"
    """Its second part: over 1/φ times as many, and all higher."""
    TOP_CARDS = "top-cards"
    """Some cards are higher than all of the opponent's, and after those the first part applies."""
    INTERVALS = "intervals"
    """The Main Theorem's interval strategy stops each player."""
    SEARCH = "search"


@dataclass(frozen=True)
class Ruling:
    """A verdict with its reason."""

    position: Position
    verdict: Verdict
    ground: Ground
    reason: str
    winning_cards: tuple[int, ...] = ()
    """The winner's cards that keep a forced win. Past the search, those that the lemma plays."""
    spoilers: Mapping[Player, Mapping[int, int]] = field(default_factory=dict)
    """When neither can force a win: for each player's announced card, the reply that spoils it."""
    certificates: tuple[Certificate, ...] = ()

    @property
    def headline(self) -> str:
        if (winner := self.verdict.winner) is None:
            return "Neither can force a win."
        return f"{winner.label} {'has won' if self.position.winner else 'can force a win'}."


def judge(position: Position, job: Job | None = None) -> Ruling:
    """Find the verdict. Past 60 cards, raises LimitError unless the paper's arguments settle it."""
    job = job or Job()
    job.report(None, "searching for a forced win")
    if winner := position.winner:
        return Ruling(position, Verdict(winner), Ground.GAME_OVER, reasons.game_over(winner))
    for player in Player:
        if ruling := _win_by_main_lemma(position, player, job):
            return ruling
    certificates = tuple(filter(None, (find_certificate(position, player) for player in Player)))
    proven = {certificate.against: certificate.replies for certificate in certificates}
    if len(certificates) == len(Player):
        reason = reasons.intervals(certificates)
        return Ruling(position, Verdict.NEITHER, Ground.INTERVALS, reason, (), proven, certificates)
    if position.size > SEARCH_LIMIT:
        raise LimitError(reasons.unsettled(position, certificates))
    for player in Player:
        if forcing.can_force_win(pack(position, player), position.size, job):
            cards = _winning_cards(position, player, job)
            reason = reasons.searched_win(position, player, cards)
            return Ruling(position, Verdict(player), Ground.SEARCH, reason, cards)
    spoilers = {player: _spoilers(position, player, job) for player in Player}
    reason = reasons.spoiled(spoilers)
    return Ruling(position, Verdict.NEITHER, Ground.SEARCH, reason, (), spoilers, certificates)


def _win_by_main_lemma(position: Position, player: Player, job: Job) -> Ruling | None:
    mine, theirs = position.hand(player), position.hand(player.other)
    unbeatable = mine[bisect(mine, theirs[-1]) :]
    if not main_lemma_wins(len(mine), len(theirs), len(unbeatable)):
        return None
    if outnumbers(len(mine), len(theirs)):
        ground, reason, cards = Ground.MANY_CARDS, reasons.many_cards(position, player), mine[:1]
    elif unbeatable == mine:
        ground, reason, cards = Ground.HIGH_CARDS, reasons.high_cards(position, player), mine
    else:
        reason = reasons.top_cards(position, player, len(unbeatable))
        ground, cards = Ground.TOP_CARDS, unbeatable
    if position.size <= SEARCH_LIMIT:
        cards = _winning_cards(position, player, job)
    return Ruling(position, Verdict(player), ground, reason, cards)


def _winning_cards(position: Position, player: Player, job: Job) -> tuple[int, ...]:
    packed = forcing.winning_cards(pack(position, player), position.size, job)
    return tuple(card_at(position, card) for card in packed)


def _spoilers(position: Position, player: Player, job: Job) -> dict[int, int]:
    hand = pack(position, player)
    return {
        card_at(position, card): card_at(position, reply)
        for card in cards_in(hand)
        if (reply := forcing.spoiling_reply(hand, position.size, card, job))
    }
