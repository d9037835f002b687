"""Step's keys, its help, and when each key applies."""

from textual.binding import Binding, BindingType

from wartui.step.scene import Scene
from wartui_engine.war.setup import MAX_GAMES

HELP = """\
Both players turn up a card, and the higher takes the table. A tie starts a war. The hands are \
listed top card first, with the top rank picked out and the cards just won marked.

B's chance is simulated from the position on screen, to one point. It takes the order of both \
hands as known, so it moves when a shuffle lines the cards up, often long before they meet.

The chart and the log stop at the furthest round you have seen, until you reveal the rest. Click \
either to jump there, click the table for the next card, or turn the wheel to move by rounds."""

# The footer has as many as fit, in this order. Those down to `x` fit in 80 columns.
BINDINGS: list[BindingType] = [
    Binding("right,l", "card(1)", "step", key_display="→↓", tooltip="Forward one card"),
    Binding("left,h", "card(-1)", "Back one card", show=False),
    Binding("down,j", "round(1)", "Forward one round", show=False),
    Binding("up,k", "round(-1)", "Back one round", show=False),
    Binding("p,space", "play", "play", tooltip="Play on automatically"),
    Binding("p,space", "pause", "pause", tooltip="Pause"),
    Binding("plus,equals_sign", "pace(1)", "Play faster", show=False),
    Binding("minus", "pace(-1)", "Play slower", show=False),
    Binding("w", "war(1)", "war", tooltip="Go to the next war"),
    Binding("W", "war(-1)", "Go to the previous war", show=False),
    Binding(
        "a", "capture(1)", "ace", tooltip="Go to the next ace, or top card, that changes hands"
    ),
    Binding("A", "capture(-1)", "Go to the previous ace that changed hands", show=False),
    Binding("L", "loop", "loop", tooltip="Go to the start of an endless game's loop"),
    Binding("n", "other_game(1)", "deal", tooltip="New deal: the next game of this seed"),
    Binding("N", "other_game(-1)", "The previous game of this seed", show=False),
    Binding("F", "simulate", "sim", tooltip="Simulate from this position"),
    Binding("e", "edit", "edit", tooltip="Edit the cards and rules"),
    Binding("x", "app.export", "export", tooltip="Export the transcript, the data or the chart"),
    Binding("y", "app.copy", "copy", tooltip="Copy the command that reproduces this screen"),
    Binding("i", "reveal", "reveal", tooltip="Reveal the whole game in the chart and the log"),
    Binding("i", "conceal", "conceal", tooltip="Conceal the rounds after this one"),
    Binding("b", "swing", "swing", tooltip="Go to the biggest swing in B's chance"),
    Binding("number_sign", "ask_round", "go to", tooltip="Go to a round by its number"),
    Binding("g,home", "deal", "start", tooltip="Go to the deal"),
    Binding("G,end", "end", "end", tooltip="Go to the end"),
    Binding("c", "switch_chart", "chart", tooltip="Chart B's chance, or B's cards"),
    Binding("H", "hide_hands", "hands", tooltip="Hide or show the hands"),
    Binding("o", "app.open_run", "runs", tooltip="Open an earlier run in Simulate"),
]


def applies(action: str, parameters: tuple[object, ...], scene: Scene, playing: bool) -> bool:
    """Whether a key would do anything. This shows in the footer, so it gives nothing away."""
    review = scene.review
    goes_on, has_begun = review.result_at(scene.frame) is None, scene.frame.move is not None
    is_revealed = scene.revealed or scene.ending is not None
    backwards = parameters == (-1,)
    conditions = {
        **dict.fromkeys(("card", "round", "war", "capture"), has_begun if backwards else goes_on),
        "deal": has_begun,
        "end": goes_on,
        "simulate": goes_on,
        "play": goes_on and not playing,
        "pause": playing,
        "reveal": not is_revealed,
        "conceal": is_revealed and goes_on,
        "loop": not review.setup.chance_in_play,
        "other_game": review.varies and (review.game > 0 if backwards else review.game < MAX_GAMES),
    }
    return conditions.get(action, True)
