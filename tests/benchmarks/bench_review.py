"""Game review in Step: the chance after a step, filling in the chart, and a million rounds.

All are timed in the app, from the key to the finished screen, with the kernels already compiled.
"""

import asyncio
import re
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from textual import events

from tests.benchmarks.report import Row
from tests.tui.driving import driven, settled
from tests.tui.terminals import WARTUI, Terminal
from wartui.widgets.background import Background
from wartui_engine.quantities import fresh_seed
from wartui_engine.war import Transcript, chance_from, review_game
from wartui_engine.war.setup import Setup

MILLION = "--deal fair --ranks 1024 --suits 1 --low-beats-high --max-rounds 1e6 --seed 2 --game 2"
"""As many cards as a game can hold, in a game that reaches the cap of a million rounds."""


def rows():
    review_game(Setup(deal="fair", suits=40), seed=1)
    chance_from(Setup())
    chance_from(Setup(players=6))
    yield asyncio.run(chance_after_a_step("four aces", ""))
    yield asyncio.run(chance_after_a_step("won piles", "--deal fair --won-cards reshuffle"))
    yield asyncio.run(chance_after_a_step("six players", "--players 6"))
    yield from asyncio.run(filling_the_chart("four aces", "", at_most=2))
    yield from asyncio.run(filling_the_chart("six players", "--players 6"))
    yield from a_million_rounds()
    yield from from_python()


async def seconds_until(pilot, key, holds):
    began = perf_counter()
    pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
    while not holds():
        await asyncio.sleep(0.002)
    shown = asyncio.Event()
    pilot.app.call_after_refresh(shown.set)
    await shown.wait()
    return perf_counter() - began


async def chance_after_a_step(name, options):
    """Jumps from war to war, since the next round's chance is mostly worked out beforehand."""
    times = []
    async with driven(f"{options} --seed {fresh_seed()}", (120, 40)) as pilot:
        pane = pilot.app.pane
        await settled(pilot)

        def is_precise(before):
            scene = pane.scene
            chance = scene.forecast and scene.forecast.known(scene.frame)
            return scene.frame is not before and chance and chance.precise

        for key in "nwww" * 6:
            frame = pane.scene.frame
            if key == "n" or pane.scene.review.next_tie(frame):
                times.append(await seconds_until(pilot, key, partial(is_precise, frame)))
    slow = quantiles(times, n=20, method="inclusive")[-1]
    return Row(f"Key to a chance of ±1 point, {name}, 95th percentile", slow, "s", at_most=0.2)


async def filling_the_chart(name, options, **target):
    times = []
    async with driven(f"{options} --seed {fresh_seed()}", (120, 40)) as pilot:
        pane = pilot.app.pane
        for _ in range(7):
            await pilot.press("n")
            await settled(pilot)

            def is_full():
                scene = pane.scene
                curve = scene.forecast.known_curve(scene.horizon)
                is_fine = len(curve) > min(scene.horizon, 64)
                return scene.revealed and is_fine and not Background.any_running()

            times.append(await seconds_until(pilot, "i", is_full))
    return [
        Row(f"Key to the chart of a whole game, {name}, median", median(times), "s", **target),
        Row("The slowest of them", max(times), "s"),
    ]


def a_million_rounds():
    """In the real program on a terminal, with its chances being simulated all the while."""
    began = perf_counter()
    with Terminal([*WARTUI, *MILLION.split(), "--round=999999"], size=(120, 40)) as terminal:
        terminal.expect("999,999")
        yield Row("A million rounds: launch to round 999,999", perf_counter() - began, "s")
        terminal.press("N")
        terminal.read_for(0.5)
        began = perf_counter()
        terminal.press("nG")
        terminal.expect("1,000,000 rounds")
        yield Row(
            "A million rounds: open, and go to the end", perf_counter() - began, "s", at_most=1
        )
        seeks = []
        for number in (500_499, 123_456, 876_543):
            terminal.press(f"#{number}")
            terminal.read_for(0.5)
            began = perf_counter()
            terminal.press("\r")
            terminal.expect(f"{number - 1:,}")
            seeks.append(perf_counter() - began)
        yield Row("A million rounds: slowest seek", max(seeks), "s", at_most=1)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
        yield Row("A million rounds: peak memory of the app", peak, "MB", at_most=400)


def from_python():
    began = perf_counter()
    setup = Setup(deal="fair", ranks=1024, suits=1, low_beats_high=True, max_rounds=10**6)
    review = review_game(setup, 2, game=2)
    assert review.after(review.rounds).round.number == 1_000_000
    yield Row("A million rounds: review_game, and its last frame", perf_counter() - began, "s")
    transcript = Transcript.of(Setup(deal="fair", suits=40, max_rounds=10_000), seed=1)
    began = perf_counter()
    lines = sum(1 for _ in transcript.as_text())
    yield Row("Transcript, as text", lines / (perf_counter() - began), "rounds/s")
