"""`wartui census`."""

import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from wartui.cli.output import (
    JsonFlag,
    Switch,
    check_one_format,
    print_csv,
    print_json,
    print_table,
    run_job,
)
from wartui.export import NO_PLOT, PlotOptions, columns_of
from wartui_engine.errors import InputError
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.quantities import fresh_seed, parse_count, parse_seed

if TYPE_CHECKING:
    from wartui.solve.deals import Deal
    from wartui.solve.sweeps import Readings, Sweep
    from wartui_engine.peer_pressure import Census, EvenDeals

EXAMPLES = (
    "wartui census --cards 52",
    "wartui census --cards 10000 --ratio phi --dealing coin",
    "wartui census --cards 52 --samples 500 --seed 7 --json",
    "wartui census --cards 1000 --chart phi --csv --plot step.png",
)

_Number = Parameter(metavar="N")
_Name = Parameter(metavar="NAME")


def census(
    *,
    cards: Annotated[str, _Number],
    ratio: Annotated[str, Parameter(metavar="R")] = "1",
    dealing: Annotated[Literal["split", "coin"], _Name] = "split",
    samples: Annotated[str | None, _Number] = None,
    seed: Annotated[str | None, _Number] = None,
    chart: Annotated[
        Literal["ratio", "phi", "cards", "even", "battles", "value"] | None, _Name
    ] = None,
    json: JsonFlag = False,
    csv: Switch = False,
    plot: PlotOptions = NO_PLOT,
) -> None:
    """Count the Peer Pressure deals in which someone can force a win.

    Up to 200 cards every deal is counted. Larger ones are sampled, with the exact chances beside
    the sample up to 10,000 cards. Ctrl+C prints the sample so far.

    Parameters
    ----------
    cards
        The cards in a deal, from 2 to 100,000.
    ratio
        Alice's cards for each of Bob's, such as 1.5, 3:2 or phi.
    dealing
        Hands of fixed sizes, or a coin that gives each card to Alice with probability R/(R+1).
    samples
        Draw this many deals, if there are over 24 cards. Default: 2000, past 200 cards.
    seed
        Draws the same deals again. Default: a fresh one, which is shown.
    chart
        Give a row for each point of this chart of the Theorem view. --plot draws it, or else ratio.
    csv
        Print a table for a spreadsheet instead.
    """
    from wartui.solve.deals import Deal
    from wartui.solve.sweeps import SWEEPS
    from wartui_engine.peer_pressure import CENSUS_LIMIT

    check_one_format(json, csv)
    if chart and samples:
        raise InputError("--samples is for a single census. Drop it, or drop --chart.")
    deal = Deal.of(cards, ratio, dealing, most=CENSUS_LIMIT)
    size = None if samples is None else parse_count(samples, "samples")
    given_seed = None if seed is None else parse_seed(seed)
    if not chart:
        _one_census(deal, size, given_seed, json, csv)
    if chart or plot.plot:
        sweep = SWEEPS[chart or "ratio"]
        point, drawn = sweep.point(deal), fresh_seed() if given_seed is None else given_seed
        readings = run_job(lambda job: _swept(sweep, point, drawn, job))
        if chart:
            _print_sweep(sweep, point, readings, json, csv)
        plot.write("Peer Pressure", lambda: [sweep.chart(point, readings)])


@dataclass(frozen=True)
class _Counted:
    """A census, with the guaranteed battles if its hands are even."""

    census: "Census"
    even: "EvenDeals | None" = None
    interrupted: bool = False


def _one_census(deal: "Deal", samples: int | None, seed: int | None, json: bool, csv: bool) -> None:
    from wartui.text.peer_pressure import mean_value_sentence
    from wartui_engine.peer_pressure import TABLE_LIMIT, mean_value

    started, value = time.perf_counter(), None
    counted = run_job(lambda job: _count(deal, samples, seed, job))
    if not (json or csv):
        # The counts are quick, and the mean value may take some seconds more.
        _print(deal, counted)
    if deal.cards <= TABLE_LIMIT:
        value = run_job(lambda job: mean_value(deal.cards, deal.ratio, deal.dealing, job))
    if json:
        print_json(_as_json(counted, value) | {"seconds": time.perf_counter() - started})
    elif csv:
        more = {"mean_value": value, "mean_battles": counted.even and counted.even.mean}
        print_csv(columns_of([asdict(counted.census) | more]))
    elif value is not None:
        print(mean_value_sentence(value))
    if counted.interrupted:
        raise CancelledError


def _count(deal: "Deal", samples: int | None, seed: int | None, job: Job) -> _Counted:
    from wartui_engine.peer_pressure import CARD_LIMIT, DEFAULT_SAMPLES, even_deals, growing_census

    is_even = deal.hands == (deal.cards / 2,) * 2 and deal.cards <= CARD_LIMIT
    even = even_deals(deal.cards, job) if is_even else None
    stages = growing_census(
        deal.cards, deal.ratio, deal.dealing, samples=samples, seed=seed, job=job
    )
    latest = next(stages)
    with suppress(CancelledError):
        for later in stages:
            latest = later
    return _Counted(latest, even, not latest.exact and latest.deals < (samples or DEFAULT_SAMPLES))


def _as_json(counted: _Counted, mean_value: float | None) -> dict[str, object]:
    found, even = counted.census, counted.even
    names = ("cards", "ratio", "dealing", "hands", "deals", "alice", "bob", "neither", "chances")
    return {name: getattr(found, name) for name in (*names, "exact", "method", "seed")} | {
        "decided": asdict(found.decided),
        "mean_value": mean_value,
        "guaranteed_battles": {"total": even.battles, "mean": even.mean}
        if even and found.exact
        else None,
        "mean_battles": even and even.mean,
        "interrupted": counted.interrupted,
    }


def _print(deal: "Deal", counted: _Counted) -> None:
    from wartui.text import peer_pressure as wording
    from wartui.text.figures import percent_with_margin

    found, chances = counted.census, counted.census.chances
    print(f"{deal} · interrupted" if counted.interrupted else deal)
    print(wording.census_method(found), end="\n\n")
    columns = {"Can force a win": [verdict.title() for verdict in found.counts]}
    if wording.counts_deals(found):
        columns["deals"] = [wording.deals_text(deals) for deals in found.counts.values()]
    if not found.exact:
        shares = map(found.share, found.counts.values())
        columns["share (95%)"] = [percent_with_margin(share) for share in shares]
    decided = percent_with_margin(found.decided)
    if chances:
        columns["exact chance"] = [wording.chance_text(chance) for chance in chances.values()]
        decided = wording.chance_text(wording.decided_chance(chances))
    print_table(zip(*columns.values(), strict=True), header=list(columns))
    print(f"\n{wording.decided_sentence(decided)}", flush=True)
    if counted.even:
        print(wording.even_deals_sentence(counted.even), flush=True)


def _swept(sweep: "Sweep", point: "Deal", seed: int, job: Job) -> "Readings":
    asked = dict.fromkeys(sweep.wanted(point))
    return {(question, deal): question(deal, seed, job) for question, deal in asked}


def _print_sweep(
    sweep: "Sweep", point: "Deal", readings: "Readings", json: bool, csv: bool
) -> None:
    if json:
        print_json({"about": sweep.title(point), "rows": sweep.rows(point, readings)})
    elif csv:
        print_csv(columns_of(sweep.rows(point, readings)))
    else:
        header, *rows = sweep.table(point, readings)
        print(sweep.title(point), end="\n\n")
        print_table(rows, header=header, align="r")
        methods = (reading.method for reading in sweep.answered(point, readings).values())
        print("", *dict.fromkeys(methods), sep="\n")
