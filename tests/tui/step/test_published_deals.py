import json

from textual import events

from tests.tui.driving import driven, until
from wartui.launch import WarRequest
from wartui.pane import WarPane
from wartui_engine.war import Setup, with_options

ENDINGS = {"a": "A wins after", "b": "B wins after", "draw": "The game is drawn after"}
TYPED = 4
"""The rest of a hand is pasted, since checking the set-up after each of 2,000 keys is slow."""


def type_keys(app, *keys):
    """Much quicker than the pilot, which waits for the app to fall idle after every key."""
    for key in keys:
        character = key if len(key) == 1 else None
        app.post_message(events.Key("comma" if key == "," else key, character))


async def fill_in(pilot, name, text):
    """Types into a field of the editor, or turns a choice until it shows the text."""
    control = pilot.app.screen.fields[name].control
    if control.value == text:
        return
    pilot.app.screen.set_focus(control)
    if name in ("short", "pickup"):
        while control.value != text:
            await pilot.press("right")
        return
    type_keys(pilot.app, "ctrl+u", *text[:TYPED])
    await until(pilot, lambda: control.value == text[:TYPED])
    if text[TYPED:]:
        pilot.app.post_message(events.Paste(text[TYPED:]))
        await until(pilot, lambda: control.value == text)


async def type_in(pilot, options):
    await pilot.press("e")
    for name, text in options.items():
        await fill_in(pilot, name, text)
    type_keys(pilot.app, "enter")


async def test_every_published_deal_can_be_stepped_to_its_end(known_answers):
    """The first and the last go in through the editor, which takes seconds for each."""
    deals = json.loads(known_answers("war_deals.json").read_text())
    async with driven("--seed 0 --pickup a-first", size=(120, 24)) as pilot:
        for deal in deals:
            rules, expected = deal["rules"], deal["expected"]
            options = {name: ",".join(map(str, deal[name])) for name in "ab"}
            for name in ("face-down", "short", "pickup"):
                options[name] = str(rules[name.replace("-", "_")])
            if deal in (deals[0], deals[-1]):
                await type_in(pilot, options)
            else:
                request = WarRequest(with_options(Setup(), options), seed=0)
                pilot.app.pane.post_message(WarPane.Edited(request))
            await until(pilot, f"The deal  A has {len(deal['a'])} card")
            type_keys(pilot.app, "l", "j", "G")
            if expected["outcome"] == "cycle":
                ending = f"in a loop of {expected['period']:,} rounds"
            else:
                ending = f"{ENDINGS[expected['outcome']]} {expected['rounds']:,} round"
            await until(pilot, ending)
