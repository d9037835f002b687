"""The words under the form: what the focused option means, and what the draft comes to."""

from textual.content import Content

from wartui.editor.draft import CUSTOM, TYPED, Draft
from wartui_engine.war import Choice, Number, option_named
from wartui_engine.war.dealing import dealing_of
from wartui_engine.war.naming import title
from wartui_engine.war.setup import Setup

_EXPLANATIONS = {
    "seed": "Decides every shuffle. Leave it blank for a fresh one.",
    "file": "Enter loads both hands from a file: a hand a line, 1 3 5 | 2 4, Player 1: and "
    "Player 2:, CodinGame's layout, or JSON. Pasting any of these works too.",
}
_MEANINGS = {
    TYPED: "The hands typed below.",
    CUSTOM: "The options match no preset.",
}
_CARDS_SHOWN = 60


def explanation(draft: Draft, name: str) -> Content:
    if name in _EXPLANATIONS:
        return Content(_EXPLANATIONS[name])
    option = option_named(name)
    detail = draft.why_unused(name)
    if isinstance(option, Choice):
        value = draft.shown(name)
        detail = f"{value}: {(_MEANINGS | dict(option.meanings))[value]}"
    elif isinstance(option, Number):
        detail = detail or f"From {option.values}."
    return Content.assemble(option.explanation, "\n", (detail, "$muted"))


def complaint(message: str) -> Content:
    return Content.styled(f"✗ {message}", "$error")


def preview(setup: Setup, width: int) -> Content:
    """The title, and a line for each player's cards."""
    dealing = dealing_of(setup)
    in_a, on_a_pile, in_b, on_b_pile = dealing.sizes
    lines = [Content.styled(f"✓ {title(setup)}", "$success")]
    for player, start, held, on_pile in (
        ("A", 0, in_a, on_a_pile),
        ("B", in_a + on_a_pile, in_b, on_b_pile),
    ):
        hand = range(start, start + held)
        known = [place for place in hand if not any(place in run for run in dealing.shuffled)]
        cards = " ".join(str(dealing.cards[place]) for place in known[:_CARDS_SHOWN])
        parts = (
            cards,
            f"{held - len(known)} shuffled" * (held > len(known)),
            f"{on_pile} on the pile" * (on_pile > 0),
        )
        name = Content.styled(f"  {player}  ", f"bold $player-{player.lower()}")
        lines.append(name + " + ".join(filter(None, parts)))
    return Content("\n").join(line.truncate(width, ellipsis=True) for line in lines)
