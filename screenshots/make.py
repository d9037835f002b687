"""Makes every picture in this folder from the real app: `python -m screenshots.make [NAME ...]`."""

import asyncio
import os
import random
import sys
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.tui.driving import driven, perform, png_of_screen, settled
from wartui_engine import quantities

SMALL, MEDIUM, LARGE = (80, 24), (120, 40), (200, 60)


@dataclass(frozen=True)
class Shot:
    """What follows `wartui` on the command line, and the keys to press there."""

    options: str
    keys: str = ""
    size: tuple[int, int] = MEDIUM
    full_colour: bool = True


_SIMULATE = "--pane simulate --seed 7 --games 10M"
_SMALL_DECK = "--deal fair --ranks 3 --face-down 0 --pickup last-pair-first"
_ORDERS = "shuffle,high-first,winner-first"
_PICKUPS = f"--deal fair --vary a-pickup={_ORDERS} --vary b-pickup={_ORDERS}"
_POSITION = "--position BAABAABBBAAABBAB"
_FULL_GAME = (
    "--position BABBABABBAABAAAABBBBBAAAAAABBABBABBABAAAABBBABABBABA --battles "
    "5v46,10v1,7v28,26v51,15v3,50v4,23v17,17v48,45v31,14v17,47v5,2v34,41v42,13v41,36v32,32v2,40"
    "v26,27v43,38v6,52v12,16v7,2v13,1v14,11v8,22v18,39v9,8v35,12v37,18v44,26v27,5v12,31v49,6v8,"
    "9v18,4v5,3v1,7v2,24v4,2v6,4v9,30v2,2v4,25v2,2v19,33v2,2v20,1v2"
)

SHOTS = {
    "step": Shot("--seed 63", "a a i"),
    "step-small": Shot("--seed 63", "a a i", SMALL),
    "step-large": Shot("--seed 63", "a a i", LARGE),
    "step-loop": Shot("--a 1,3,5 --b 2,4 --pickup winner-first --seed 7", "G", SMALL),
    "step-six-players": Shot("--deal fair --players 6 --seed 5", "w w w w l l l", SMALL),
    "simulate": Shot(_SIMULATE),
    "simulate-small": Shot(_SIMULATE, size=SMALL),
    "simulate-why": Shot(f"{_SIMULATE} --view why"),
    "simulate-compare": Shot("--vary face-down=0,1,2,3 --games 1M --seed 7", size=(120, 32)),
    "simulate-grid": Shot(f"{_PICKUPS} --follow a --games 200k --seed 7", size=(120, 36)),
    "simulate-exact": Shot(f"{_SMALL_DECK} --view exact --games 1M --seed 7"),
    "simulate-games": Shot("--view games --seed 7 --where outcome=b --top 1000 --by rounds"),
    "simulate-lesson": Shot("--view lesson --seed 7 --shown 100", size=(140, 36)),
    "solve": Shot(_POSITION, "l j"),
    "solve-intervals": Shot("--cards 1000 --seed 7"),
    "solve-small": Shot("--pane solve", size=SMALL),
    "solve-play": Shot("--opponent beginner --seed 7", "2 wait:1.5 l l", SMALL),
    "solve-menu": Shot("--view play", size=SMALL),
    "solve-full-deck": Shot("--opponent strong --cards 52 --seed 7", "3 7 wait:1.5 2", SMALL),
    "solve-puzzle": Shot("--puzzle medium --cards 16 --seed 7", "i", SMALL),
    "solve-review": Shot(f"--view play {_FULL_GAME}", "enter"),
    "solve-theorem": Shot("--chart phi --dealing coin --seed 7"),
    "solve-positions": Shot("--view positions --cards 16 --where verdict=neither --column value"),
    "solve-by-cards": Shot("--chart cards --ratio 1.5 --seed 7"),
    "solve-battles": Shot("--chart battles --seed 7"),
    "editor": Shot("--a 'A K 10 2' --b rest --seed 7", "e down", SMALL),
    "help": Shot("--seed 7", "?"),
    "light": Shot("--seed 63", "T a a i"),
    "plain-terminal": Shot(f"{_SIMULATE} --marker ascii", size=SMALL, full_colour=False),
}


TOUR = Shot("", size=(100, 28))
TOUR_FRAMES = [
    ("settle", 3),
    *[("right settle", 0.5)] * 3,
    ("a settle", 3),
    ("2 until:games/s", 0.4),
    *[("wait:0.3", 0.3)] * 5,
    ("settle", 2.5),
    ("Q", 2.5),
    ("escape 3 settle", 3.5),
    ("P settle", 3),
    ("enter settle", 2),
    ("8", 0.5),
    *[("wait:0.3", 0.4)] * 4,
    ("wait:1", 3),
]
"""The animation: the keys that lead to each frame, and the seconds that it stays."""


@asynccontextmanager
async def opened(shot):
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = home
        async with driven(shot.options, shot.size, shot.full_colour) as pilot:
            await settled(pilot)
            yield pilot


async def take(name):
    async with opened(SHOTS[name]) as pilot:
        await perform(pilot, SHOTS[name].keys.split())
        await settled(pilot)
        Path(__file__).with_name(f"{name}.png").write_bytes(png_of_screen(pilot.app)())


async def film():
    screens = []
    quantities._entropy = random.Random(1020046)  # A bare launch then has the seed 63.
    async with opened(TOUR) as pilot:
        for keys, _ in TOUR_FRAMES:
            await perform(pilot, keys.split())
            screens.append(png_of_screen(pilot.app))
    first, *others = (Image.open(BytesIO(screen())).convert("RGB") for screen in screens)
    milliseconds = [1000 * seconds for _, seconds in TOUR_FRAMES]
    path = Path(__file__).with_name("tour.gif")
    first.save(path, save_all=True, append_images=others, duration=milliseconds, loop=0)


if __name__ == "__main__":
    names = [*SHOTS, "tour"]
    if unknown := set(sys.argv[1:]) - set(names):
        sys.exit(f"No picture is named {', '.join(unknown)}. Choose from {', '.join(names)}.")
    for name in sys.argv[1:] or names:
        asyncio.run(film() if name == "tour" else take(name))
        print(name, flush=True)
