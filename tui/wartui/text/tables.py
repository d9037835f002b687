"""How a scan of games or positions is worded and charted, for the commands and the views alike."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from wartui.text.figures import count, percent_tick
from wartui.text.war import share_text
from wartui.widgets.plot.chart import Axis, Bars, Chart, round_step
from wartui_engine.tables import SPREAD_STEP, Column, Holds, Query, Scan
from wartui_engine.wording import counted

_RARE = 0.001
_MOST_BARS = 60
_TAIL_LEFT_OUT = 0.001


def matches_text(scan: Scan) -> str:
    """How many rows met the conditions: 5,123 of 100,000 games match: 5.12% ± 0.14."""
    seen = counted(scan.seen, scan.source.noun)
    if not (scan.query.conditions and scan.seen):
        return seen
    share = scan.share
    text = f"{scan.matched:,} of {seen} {'matches' if scan.matched == 1 else 'match'}: "
    if share.high >= _RARE or not share.high:
        return text + share_text(share)
    if not share.estimate:
        return text + f"fewer than 1 in {count(1 / share.high)}"
    interval = f" ({_tiny(share.low)} to {_tiny(share.high)})" if share.low < share.high else ""
    return text + f"1 in {count(1 / share.estimate)}, or {_tiny(share.estimate)}{interval}"


def _tiny(share: float) -> str:
    return f"{share:.2e}".replace("e-0", "e-")


def query_text(query: Query) -> str:
    return " · ".join(filter(None, (query.where, str(query.top or ""))))


def spread_chart(scan: Scan, most_bars: int = _MOST_BARS) -> Chart:
    """A histogram of the query's charted column, over all the matching rows."""
    column, spread, noun = scan.query.charted, dict.copy(scan.spread), scan.source.noun
    total = sum(spread.values())
    name = f"{column.name}: {column.meaning[:1].lower()}{column.meaning[1:].removesuffix('.')}"
    if column.words or not spread:
        words = [word for word in column.words if word in spread]
        edges = [place + side for place in range(len(words)) for side in (-0.3, 0.3)] or [0]
        counts = [each for word in words for each in (spread[word], 0)][:-1]
        across = Axis(-0.5, max(len(words), 1) - 0.5, ticks=list(enumerate(words)), name=name)
    else:
        edges, counts = _binned(column, spread, most_bars)
        beyond = total - sum(counts)
        name += f"\n({beyond:,} more off the right of the chart)" * bool(beyond)
        across = Axis(edges[0], edges[-1], whole=column.holds is Holds.WHOLE, name=name)
    heights = [each / max(total, 1) for each in counts]
    matching = f" with {scan.query.where}" * bool(scan.query.conditions)
    return Chart(
        across,
        Axis(0, 1.05 * max(heights, default=0) or 1, percent_tick, name=f"share of these {noun}s"),
        [Bars(edges, heights)],
        note="" if total else f"No {noun} matches",
        title=f"{counted(total, noun)}{matching}, by {column.name}",
    )


def _binned(
    column: Column, spread: Mapping[Any, int], most_bars: int
) -> tuple[list[float], list[int]]:
    """Bins of a round width. A long, thin tail is left out, or it would squeeze all the rest."""
    values = sorted(spread)
    enough = (1 - _TAIL_LEFT_OUT) * sum(spread.values())
    totals = zip(values, accumulate(spread[value] for value in values), strict=True)
    low, high = values[0], next(value for value, total in totals if total >= enough)
    if values[-1] - low <= 1.25 * (high - low):
        high = values[-1]
    width = round_step((high - low or 1) / most_bars)
    is_whole = column.holds is Holds.WHOLE
    width = max(width, 1 if is_whole else SPREAD_STEP)
    if is_whole and width == 5:
        width = 6  # Most games last an even number of rounds, so odd bins would be a comb.

    def bin_of(value: float) -> int:
        return int(round(value / width, 6) // 1)

    bins = range(bin_of(low), bin_of(high) + 1)
    counts = [0] * len(bins)
    for value in values:
        if bin_of(value) in bins:
            counts[bin_of(value) - bins.start] += spread[value]
    return [place * width - is_whole / 2 for place in range(bins.start, bins.stop + 1)], counts
