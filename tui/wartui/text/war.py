"""What the pane and the commands call the outcomes, feats and figures of a run."""

from dataclasses import dataclass

from wartui.text.figures import (
    count,
    game_time_text,
    pace_text,
    percent_with_margin,
    playing_time,
    with_margin,
)
from wartui_engine.intervals import Estimate
from wartui_engine.war import (
    LENGTH,
    Bracket,
    ExactOdds,
    Feat,
    Notable,
    Outcome,
    Run,
    Setup,
    Tally,
    by_length,
    by_top_cards_dealt,
    dealing_of,
    stages_of,
    title,
    top_rank,
)
from wartui_engine.wording import counted, percent

OUTCOME_NAMES = {outcome: f"{outcome.name} wins" for outcome in Outcome} | {
    Outcome.DRAW: "Draw",
    Outcome.CYCLE: "Endless",
    Outcome.UNFINISHED: "Unfinished",
}
FEAT_NAMES = {feat: f"{feat.name[-1]}'s fastest win" for feat in Feat} | {
    Feat.LONGEST: "Longest",
    Feat.SHORTEST: "Shortest",
    Feat.MOST_WARS: "Most wars",
    Feat.CYCLE: "A cycle",
}
_NEGLIGIBLE = 1e-9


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


def run_title(run: Run) -> str:
    return f"{title(run.setup)} · seed {run.seed}"


def run_about(run: Run) -> str:
    """What a picture or an exported file says that it shows."""
    return f"{run_title(run)} · {counted(run.tally.games, 'game')}"


# What is followed


def followed_name(follow: str) -> str:
    return "Mean length" if follow == LENGTH else f"{follow.upper()}'s chance"


def followed_heading(follow: str) -> str:
    return "Mean rounds" if follow == LENGTH else OUTCOME_NAMES[Outcome(follow)]


def followed_text(follow: str, figure: Estimate | None) -> str:
    return share_text(figure) if figure and follow != LENGTH else mean_text(figure)


def answer_text(follow: str, figure: Estimate | None) -> str:
    """The headline: B wins 19.11% ± 0.05, or Mean length 441.4 ± 0.2 rounds."""
    if follow != LENGTH:
        return f"{followed_heading(follow)} {followed_text(follow, figure)}"
    return f"Mean length {_amount(figure, 'round')}" if figure else "No game has ended"


# Lengths


def length_figures(tally: Tally) -> list[str]:
    """The lengths of the games that ended, in rounds, and their wars: the chief figures first."""
    lengths, wars = tally.lengths, tally.wars_per_game
    if lengths.mean is None or wars is None:
        return []
    return [
        f"mean {_amount(lengths.mean, 'round')}",
        f"median {lengths.median:,}",
        *(f"{percent}% within {lengths.percentile(percent):,}" for percent in (90, 99)),
        f"{_amount(wars, 'war')} a game",
    ]


def _amount(figure: Estimate, noun: str) -> str:
    return f"{with_margin(figure)} {noun}{'s' * (figure != Estimate.exactly(1))}"


def minutes_text(tally: Tally, pace: float) -> str:
    """How long people would take, counting the games that do not end. Empty if most do not."""
    half, most = tally.over_by(50), tally.over_by(90)
    if half is None:
        return ""
    usual = playing_time(half, pace)
    if tally.games == 1 or (tally.exact and half == tally.lengths.longest == tally.over_by(0)):
        return game_time_text(half, pace)
    text = f"At {pace_text(pace)}, half of games are over in {usual}"
    if most is None or tally.games < 10 or playing_time(most, pace) == usual:
        return f"{text}."
    long = playing_time(most, pace).removesuffix(f" {usual.split()[-1]}")
    endless = ", or does not end" * (most != tally.lengths.percentile(90))
    return f"{text}; 1 in 10 lasts over {long}{endless}."


def cap_text(run: Run) -> str:
    """What the limit on rounds did to the lengths. Empty if it stopped no game."""
    cut, cap = run.tally.outcomes[Outcome.UNFINISHED], run.setup.max_rounds
    stopped = f"The cap of {counted(cap, 'round')} stopped"
    if cut:
        share = percent(cut / run.tally.games)
        return f"{stopped} {games_text(cut)} ({share}). The lengths leave those out."
    if run.setup.at_cap == "count" and run.tally.lengths.longest == cap:
        return f"{stopped} some games, which count as that long."
    return ""


# What decides a game

Group = tuple[str, Estimate, Estimate | None]
"""Some games: their name, their share of all, and what is followed among them."""


@dataclass(frozen=True)
class Breakdown:
    """The games of a run, in groups."""

    title: str
    header: tuple[str, str, str]
    follow: str
    rows: list[Group]
    nested: bool = False
    """Whether each group lies inside the one before it."""

    def at_most(self, count: int) -> list[Group]:
        """Nested groups are thinned evenly. Of others, the rarest are left out."""
        rows = self.rows
        if len(rows) <= count:
            return rows
        if self.nested:
            return [rows[at * (len(rows) - 1) // max(count - 1, 1)] for at in range(count)]
        commonest = sorted(rows, key=lambda row: -row[1].estimate)[:count]
        return [row for row in rows if row in commonest]


def breakdowns(run: Run, follow: str) -> list[Breakdown]:
    """Those that tell something about this set-up, the most telling first."""
    found = _by_deal(run, follow), _by_stage(run), _by_length(run, follow)
    return [each for each in found if len(each.rows) > 1] or [found[-1]]


def _by_deal(run: Run, follow: str) -> Breakdown:
    seat, top = "b" if follow == Outcome.B else "a", top_rank(run.setup)
    rows = [
        (top.counted(each.least), each.share, _followed_in(each, follow))
        for each in by_top_cards_dealt(run.tally, seat)
    ]
    header = f"{seat.upper()} is dealt", "Share of games", followed_heading(follow)
    return Breakdown("What the deal is worth", header, follow, rows)


def _by_stage(run: Run) -> Breakdown:
    top = top_rank(run.setup)
    in_play = dealing_of(run.setup).top_cards
    rows: list[Group] = [
        (top.counted(held) + " or more" * (held < in_play), stage.reached, stage.won)
        if (held := stage.top_cards)
        else ("any game", Estimate.exactly(1), stage.won)
        for stage in stages_of(run.tally)
    ]
    heading = "B has held" if run.tally.counts_the_deal else "B held after a round"
    header = heading, "Share of games", "B goes on to win"
    return Breakdown("How far B gets, and what it is worth", header, Outcome.B, rows, nested=True)


def _by_length(run: Run, follow: str) -> Breakdown:
    seat = "a" if follow == LENGTH else follow
    rows = [
        (
            f"{each.least:,} to " * (each.least < each.most) + counted(each.most, "round"),
            each.share,
            _followed_in(each, seat),
        )
        for each in by_length(run.tally)
    ]
    header = "The game lasts", "Share of ended games", followed_heading(seat)
    return Breakdown("Who wins short games and long ones", header, seat, rows)


def _followed_in(bracket: Bracket, follow: str) -> Estimate | None:
    return bracket.rounds if follow == LENGTH else bracket.wins[Outcome(follow)]


# Exact odds


def exact_answer(odds: ExactOdds, follow: str) -> tuple[str, str]:
    """The figure that is followed, and the same as a headline."""
    if follow != LENGTH:
        figure = percent(odds.chances[Outcome(follow)], 4)
        return figure, f"{followed_heading(follow)} {figure}"
    if odds.mean_rounds is None:
        return "", "No game ends"
    figure = f"{odds.mean_rounds:,.4f}".rstrip("0").removesuffix(".")
    return figure, f"Mean length {figure} round{'s' * (figure != '1')}"


def exact_method(odds: ExactOdds) -> str:
    if odds.positions is None and odds.deals == 1:
        return "Played the only deal"
    if odds.positions is None:
        return f"Played every one of {counted(odds.deals, 'distinct deal')}"
    return f"Solved a Markov chain of {counted(odds.positions, 'position')}"


def exact_lengths(odds: ExactOdds) -> list[str]:
    if odds.tally is not None:
        return length_figures(odds.tally)
    if odds.mean_rounds is None or odds.median_rounds is None:
        return []
    return [f"mean {odds.mean_rounds:,.4f} rounds", f"median {odds.median_rounds:,}"]


def exact_notes(setup: Setup, odds: ExactOdds, pace: float) -> list[str]:
    """As `cap_text` and `minutes_text`."""
    if odds.tally is not None:
        return [cap_text(Run(setup, 0, odds.tally)), minutes_text(odds.tally, pace)]
    notes = []
    if (cut := odds.chances[Outcome.UNFINISHED]) > _NEGLIGIBLE:
        cap = counted(setup.max_rounds, "round")
        notes.append(
            f"The cap of {cap} stops {percent(cut)} of games. The lengths leave those out."
        )
    if odds.median_rounds is not None:
        usual = playing_time(odds.median_rounds, pace)
        notes.append(f"At {pace_text(pace)}, half of the games that end are over in {usual}.")
    return notes
