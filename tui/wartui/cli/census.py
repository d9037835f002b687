"""`wartui census`."""

import time
from contextlib import suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from wartui.cli.output import JsonFlag, print_json, print_table, run_job
from wartui_engine.jobs import CancelledError, Job
from wartui_engine.quantities import fresh_seed, parse_count, parse_seed

if TYPE_CHECKING:
    from wartui_engine.peer_pressure import Census, EvenDeals

EXAMPLES = (
    "wartui census --cards 24",
    "wartui census --cards 10000 --ratio 1.6 --dealing coin",
    "wartui census --cards 52 --samples 500 --seed 7 --json",
)

_Number = Parameter(metavar="N")


def census(
    *,
    cards: Annotated[str, _Number],
    ratio: Annotated[str, Parameter(metavar="R")] = "1",
    dealing: Annotated[Literal["split", "coin"], Parameter(metavar="NAME")] = "split",
    samples: Annotated[str | None, _Number] = None,
    seed: Annotated[str | None, _Number] = None,
    json: JsonFlag = False,
) -> None:
    """Count the Peer Pressure deals in which someone has a winning strategy.

    Up to 24 cards every deal is counted. Larger ones are sampled: searched up to 60 cards, and
    beyond that settled by the paper's two arguments, or else counted as unknown. Ctrl+C prints
    the sample so far.

    Parameters
    ----------
    cards
        The cards in a deal, from 2 to 100,000.
    ratio
        Alice's cards for each of Bob's, such as 1.5, 3:2 or phi.
    dealing
        Hands of fixed sizes, or a coin that gives each card to Alice with probability R/(R+1).
    samples
        The deals to draw when there are over 24 cards. Default: 2000.
    seed
        Draws the same deals again. Default: a fresh one, which is shown.
    """
    from wartui.solve.deals import Deal
    from wartui_engine.peer_pressure import CENSUS_LIMIT, DEFAULT_SAMPLES, growing_census

    deal = Deal.of(cards, ratio, dealing, most=CENSUS_LIMIT)
    size = DEFAULT_SAMPLES if samples is None else parse_count(samples, "samples")
    chosen_seed = fresh_seed() if seed is None else parse_seed(seed)
    started = time.perf_counter()

    def count(job: Job) -> "tuple[Census, EvenDeals | None]":
        stages = growing_census(
            deal.cards, deal.ratio, deal.dealing, samples=size, seed=chosen_seed, job=job
        )
        counted = next(stages)
        with suppress(CancelledError):
            for later in stages:
                counted = later
        return counted, _even_deals(counted, job)

    counted, even = run_job(count)
    interrupted = not counted.exact and counted.deals < size
    if json:
        seconds = time.perf_counter() - started
        print_json(_as_json(counted, even) | {"interrupted": interrupted, "seconds": seconds})
    else:
        print(f"{deal} · interrupted" if interrupted else deal)
        _print(counted, even)
    if interrupted:
        raise CancelledError


def _even_deals(counted: "Census", job: Job) -> "EvenDeals | None":
    """The guaranteed battles, if the census is an exact one of even deals."""
    from wartui_engine.peer_pressure import Dealing, battles_by_cards

    is_even = counted.dealing is Dealing.SPLIT and counted.ratio == 1 and counted.cards % 2 == 0
    if not (is_even and counted.exact):
        return None
    return next(even for even in battles_by_cards(job) if even.cards == counted.cards)


def _as_json(counted: "Census", even: "EvenDeals | None") -> dict[str, object]:
    return asdict(counted) | {
        "exact": counted.exact,
        "method": counted.method,
        "decided": asdict(counted.decided),
        "decided_at_most": asdict(counted.decided_at_most),
        "guaranteed_battles": even and {"total": even.battles, "mean": even.mean},
    }


def _print(counted: "Census", even: "EvenDeals | None") -> None:
    from wartui.text import peer_pressure as wording
    from wartui.text.figures import percent_parts

    print(wording.census_method(counted), end="\n\n")
    counts = wording.census_counts(counted)
    rows = [
        [name, f"{count:,}" if wording.counts_deals(counted) else "", *percent_parts(share)]
        for name, count in counts.items()
        for share in [counted.share(count)]
    ]
    header = ("Can force a win", "deals" if wording.counts_deals(counted) else "", "share")
    print_table(rows, header=(*header, "" if counted.exact else "(95%)"), align="lrrl")
    print(f"\n{wording.census_finding(counted)}")
    if even:
        print(wording.even_deals_finding(even))
