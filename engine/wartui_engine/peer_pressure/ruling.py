"""Who has a winning strategy in a position, and why, in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, groupby

from wartui_engine.jobs import Job
from wartui_engine.peer_pressure.cuts import Cut, best_cut, spoiling_reply, winning_cards
from wartui_engine.peer_pressure.paper import (
    Certificate,
    Ground,
    interval_strategy,
    main_lemma,
    unbeatable_cards,
)
from wartui_engine.peer_pressure.position import Player, Position, Verdict
from wartui_engine.wording import any_of, counted

_THEY = {Player.ALICE: "she", Player.BOB: "he"}
_THEIR = {Player.ALICE: "her", Player.BOB: "his"}
_REPLIES_LISTED = 3


@dataclass(frozen=True)
class Ruling:
    """A verdict, with each player's best cut and the simplest argument that applies."""

    position: Position
    verdict: Verdict
    ground: Ground
    cuts: Mapping[Player, Cut]
    winning_cards: tuple[int, ...] = ()
    """The winner's cards that keep a forced win."""
    spoilers: Mapping[Player, Mapping[int, int]] = field(default_factory=dict)
    """When neither can force a win: for each player's announced card, the reply that spoils it."""
    certificates: tuple[Certificate, ...] = ()

    def __str__(self) -> str:
        return f"{self.headline} {self.reason}"

    def __repr__(self) -> str:
        return f"<Ruling: {self.headline} {self.by_cuts}>"

    @property
    def headline(self) -> str:
        if (winner := self.verdict.winner) is None:
            return "Neither can force a win."
        return f"{winner.label} {'has won' if self.position.winner else 'can force a win'}."

    @cached_property
    def reason(self) -> str:
        """The argument that `ground` names."""
        winner = self.verdict.winner
        if self.ground is Ground.INTERVALS:
            summaries = " ".join(certificate.summary for certificate in self.certificates)
            return f"The Main Theorem's interval strategy stops both players. {summaries}"
        if winner is None:
            answers = " ".join(_answers(*replies) for replies in self.spoilers.items())
            return f"{self.by_cuts} {answers}"
        if self.ground is Ground.GAME_OVER:
            return f"{winner.other.label} has no cards left."
        return self.by_cuts if self.ground is Ground.CUT else _by_lemma(self, winner)

    @property
    def by_cuts(self) -> str:
        """What the cut theorem says, whichever argument is the simplest."""
        if (winner := self.verdict.winner) is None:
            hers, his = (written_margin(self.cuts[player]) for player in Player)
            return (
                f"No cut favours either player: Alice's best margin is {hers} and Bob's {his}, "
                "so any card shown in advance can be spoiled."
            )
        cut = self.cuts[winner]
        own, rival = written_weights(cut)
        weighing = f"{cut_name(cut).capitalize()}: {winner.label} weighs {own}"
        ending = "has won" if self.position.winner else f"wins by playing the {cut.lowest_high}"
        return f"{weighing} and {winner.other.label} {rival}, so {_THEY[winner]} {ending}."


def judge(position: Position, job: Job | None = None) -> Ruling:
    """Find the verdict by the cut theorem, and any argument of the paper that also gives it."""
    if job:
        job.check()
    cuts = {player: best_cut(position, player) for player in Player}
    if winner := position.winner:
        return Ruling(position, Verdict(winner), Ground.GAME_OVER, cuts)
    for player, cut in cuts.items():
        if cut.wins:
            ground = main_lemma(position, player) or Ground.CUT
            return Ruling(position, Verdict(player), ground, cuts, winning_cards(position, player))
    spoilers = {
        player: {card: spoiling_reply(position, card) for card in position.hand(player)}
        for player in Player
    }
    certificates = tuple(filter(None, (interval_strategy(position, player) for player in Player)))
    ground = Ground.INTERVALS if len(certificates) == len(Player) else Ground.CUT
    return Ruling(position, Verdict.NEITHER, ground, cuts, (), spoilers, certificates)


def cut_name(cut: Cut) -> str:
    return "cut above every card" if cut.lowest_high is None else f"cut under the {cut.lowest_high}"


def written_weights(cut: Cut) -> tuple[str, str]:
    """The player's weight and the rival's, to enough decimals to tell them apart."""
    decimals = _decimals(cut)
    return f"{cut.own_weight:,.{decimals}f}", f"{cut.rival_weight:,.{decimals}f}"


def written_margin(cut: Cut) -> str:
    return f"{cut.margin:+,.{_decimals(cut)}f}"


def _decimals(cut: Cut) -> int:
    return next(decimals for decimals in count(2) if abs(cut.margin) > 10**-decimals)


def _by_lemma(ruling: Ruling, winner: Player) -> str:
    position, loser, they = ruling.position, winner.other.label, _THEY[winner].title()
    own, rival = len(position.hand(winner)), len(position.hand(winner.other))
    counts = f"{winner.label} has {counted(own, 'card')} to {loser}'s {rival:,}"
    if ruling.ground is Ground.MANY_CARDS:
        return (
            f"Main Lemma, first part: {counts}, over φ ≈ 1.618 times as many. {they} plays "
            f"{_THEIR[winner]} cards from the lowest up to use up {loser}'s high cards, saves "
            "those captured for the next pass, and repeats."
        )
    unbeatable = unbeatable_cards(position, winner)
    afterwards = f". That leaves {own:,} against {rival - unbeatable:,}, over φ times as many."
    if rival <= unbeatable:
        afterwards = f", and {loser} runs out."
    if ruling.ground is Ground.HIGH_CARDS:
        return (
            f"Main Lemma, second part: {counts}, over 1/φ ≈ 0.618 times as many, and all higher. "
            f"{they} plays each card once and wins every battle{afterwards}"
        )
    return (
        f"Main Lemma, after the top cards: {counts}, with {unbeatable:,} that {loser} cannot beat. "
        f"{they} wins a battle with {'it' if unbeatable == 1 else 'each'}{afterwards}"
    )


def _answers(announcer: Player, replies: Mapping[int, int]) -> str:
    groups = [
        f"{any_of(list(cards))} with {reply}" for reply, cards in groupby(replies, replies.get)
    ]
    if len(groups) > _REPLIES_LISTED:
        groups[_REPLIES_LISTED:] = ["and so on"]
    return f"{announcer.other.label} answers {announcer.label}'s {'; '.join(groups)}."
