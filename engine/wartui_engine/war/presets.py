"""Well-known ways to play, by name."""

from dataclasses import dataclass

from wartui_engine.war.setup import Setup


@dataclass(frozen=True)
class Preset:
    """A named set-up, which other options then adjust."""

    name: str
    title: str
    explanation: str
    setup: Setup


PRESETS = {
    preset.name: preset
    for preset in (
        Preset("four-aces", "Four aces", "A holds the four aces, and B the other 48.", Setup()),
        Preset(
            "classic",
            "Classic fair deal",
            "26 cards each, and one card face down in a war.",
            Setup(deal="fair"),
        ),
        Preset(
            "american",
            "American three-down",
            "26 cards each, and three cards face down in a war.",
            Setup(deal="fair", face_down=3),
        ),
        Preset(
            "french",
            "French 32-card bataille",
            "16 cards each, from seven to ace, and one card face down.",
            Setup(deal="fair", ranks=8),
        ),
        Preset(
            "codingame",
            "CodinGame",
            "Three face down, A's cards picked up first, and running short is a draw.",
            Setup(deal="fair", face_down=3, short="draw", pickup="a-first"),
        ),
    )
}
