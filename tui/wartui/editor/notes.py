"""The words under the form: what the focused option means, and what the draft comes to."""

from textual.content import Content

from wartui.editor.draft import CUSTOM, TYPED, Draft
from wartui.widgets.lines import Lines, wrapped
from wartui_engine.war import Choice, Number, Setup, dealing_of, option_named, title

_EXPLANATIONS = {
    "seed": "Decides every shuffle. Leave it blank for a fresh one.",
    "file": "Enter loads the hands, or one deck, from a file: a hand a line, a spreadsheet saved "
    "as CSV, a puzzle's input, or JSON. Pasting its text works too.",
}
_MEANINGS = {TYPED: "The cards that you type.", CUSTOM: "The options match no preset."}
_CARDS_SHOWN = 60
_PREVIEW_ROWS = 2


def explanation(draft: Draft, name: str) -> Content:
    if name in _EXPLANATIONS:
        return Content(_EXPLANATIONS[name])
    option = option_named(name)
    detail = ""
    if isinstance(option, Choice):
        value = draft.shown(name)
        meaning = (_MEANINGS | dict(option.meanings)).get(value, "Follows the other options.")
        detail = f"{value}: {meaning}"
    elif isinstance(option, Number):
        detail = f"From {option.values}."
    return Content.assemble(option.explanation, "\n", (draft.why_unused(name) or detail, "$muted"))


class DraftVerdict(Lines):
    """The set-up that the draft comes to, or what is wrong with it."""

    _found: Setup | str = ""

    def show(self, found: Setup | str) -> None:
        self._found = found
        self.redraw()

    def draw(self, width: int, height: int) -> list[Content]:
        if isinstance(self._found, Setup):
            return _preview(self._found, width)
        return wrapped(Content.styled(f"✗ {self._found}", "$error"), width)


def _preview(setup: Setup, width: int) -> list[Content]:
    """The title, and each player's cards, side by side if there are more than two."""
    dealing = dealing_of(setup)
    places, in_game = dealing.places, set(dealing.cards)
    hands = []
    for seat, hand, pile in zip(setup.seats, places[::2], places[1::2], strict=True):
        fixed = (dealing.row[at] for at in hand if not any(at in run for run in dealing.shuffled))
        known = [card for card in fixed if card in in_game]
        parts = (
            " ".join(map(str, known[:_CARDS_SHOWN])),
            f"{len(hand) - len(known)} shuffled" * (len(hand) > len(known)),
            f"{len(pile)} on the pile" * bool(pile),
        )
        name = Content.styled(f"  {seat.upper()}  ", f"bold $player-{seat}")
        hands.append(name + (" + ".join(filter(None, parts)) or "out"))
    across = -(-len(hands) // _PREVIEW_ROWS)
    cells = [hand.truncate(max(width // across, 1), ellipsis=True, pad=True) for hand in hands]
    rows = [Content().join(cells[start : start + across]) for start in range(0, len(cells), across)]
    heading = Content.styled(f"✓ {title(setup)}", "$success").truncate(width, ellipsis=True)
    return [heading, *rows]
