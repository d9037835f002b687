"""What the pane and the commands call outcomes, feats and figures."""

from collections.abc import Iterable

from wartui.text.figures import count, percent_with_margin, with_margin
from wartui_engine.intervals import Estimate
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.exact.odds import ExactOdds
from wartui_engine.war.naming import title, top_rank
from wartui_engine.war.outcome import Outcome
from wartui_engine.war.runs.comparing import Comparison
from wartui_engine.war.runs.stages import Stage
from wartui_engine.war.runs.tally import Feat, Notable, Tally
from wartui_engine.war.setup import Setup
from wartui_engine.wording import counted

OUTCOME_NAMES = {
    Outcome.A: "A wins",
    Outcome.B: "B wins",
    Outcome.DRAW: "Draw",
    Outcome.CYCLE: "Endless",
    Outcome.UNFINISHED: "Unfinished",
}
FEAT_NAMES = {
    Feat.LONGEST: "Longest",
    Feat.SHORTEST: "Shortest",
    Feat.MOST_WARS: "Most wars",
    Feat.FASTEST_A: "A's fastest win",
    Feat.FASTEST_B: "B's fastest win",
    Feat.CYCLE: "A cycle",
}


def share_text(share: Estimate) -> str:
    """19.113% ± 0.011; or, for what never or always happened, 0% (<0.004%)."""
    text = percent_with_margin(share)
    return f"{share.estimate:.0%} ({text})" if share.margin and share.estimate in (0, 1) else text


def result_text(outcome: Outcome, rounds: int) -> str:
    return OUTCOME_NAMES[outcome] + (f" in {counted(rounds, 'round')}" if outcome.ended else "")


def mean_text(mean: Estimate | None) -> str:
    return with_margin(mean) if mean else "–"


def feat_figure(feat: Feat, holder: Notable) -> str:
    if feat is Feat.CYCLE:
        return "endless"
    return counted(holder.figure, "war" if feat is Feat.MOST_WARS else "round")


def games_text(games: int) -> str:
    """In full while that is short."""
    return counted(games, "game") if games < 100_000 else f"{count(games)} games"


def rate_text(games_per_second: float) -> str:
    return f"{count(games_per_second)} games/s"


def stage_names(stages: Iterable[Stage], setup: Setup) -> list[str]:
    top = top_rank(setup)
    in_play = sum(card.rank == top.rank for card in dealing_of(setup).cards)
    return [
        top.counted(held) + " or more" * (held < in_play) if held else "any game"
        for held in (stage.top_cards for stage in stages)
    ]


def length_figures(tally: Tally, exact: bool = False) -> list[str]:
    """The lengths of the games that ended, in rounds, and their wars: the chief figures first."""
    lengths = tally.lengths
    if not lengths.games:
        return []
    mean, wars = lengths.mean, tally.wars_per_game
    if exact or mean is None or wars is None:
        mean, wars = (
            Estimate.exactly(total / lengths.games) for total in (lengths.total, tally.wars)
        )
    return [
        f"mean {with_margin(mean)} round{'s' * (mean != Estimate.exactly(1))}",
        f"median {lengths.median:,}",
        *(f"{percent}% within {lengths.percentile(percent):,}" for percent in (90, 99)),
        f"{with_margin(wars)} war{'s' * (wars != Estimate.exactly(1))} a game",
    ]


def exact_method(odds: ExactOdds) -> str:
    if odds.positions is None and odds.deals == 1:
        return "Played the only deal"
    if odds.positions is None:
        return f"Played every one of {counted(odds.deals, 'distinct deal')}"
    return f"Solved a Markov chain of {counted(odds.positions, 'position')}"


def exact_lengths(odds: ExactOdds) -> list[str]:
    if odds.tally is not None:
        return length_figures(odds.tally, exact=True)
    if odds.mean_rounds is None or odds.median_rounds is None:
        return []
    return [f"mean {odds.mean_rounds:,.4f} rounds", f"median {odds.median_rounds:,}"]


def other_outcomes(tallies: Iterable[Tally]) -> list[Outcome]:
    """The outcomes besides a win that any of these tallies has seen."""
    seen = {outcome for tally in tallies for outcome, games in tally.outcomes.items() if games}
    return [outcome for outcome in Outcome if outcome in seen - {Outcome.A, Outcome.B}]


def varied_names(comparison: Comparison) -> str:
    return " × ".join(variation.name for variation in comparison.variations)


def shared_title(comparison: Comparison) -> str:
    """The parts of a title that hold for every row, and the seed."""
    first, *rest = (title(row.run.setup).split(" · ") for row in comparison.rows)
    shared = [part for part in first if all(part in parts for parts in rest)]
    return " · ".join([*shared, f"seed {comparison.seed}"])
