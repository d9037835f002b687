"""Well-known ways to play, by name."""

from dataclasses import dataclass, replace

from wartui_engine.war.setup import DECK_FIELDS, Setup, defaults


@dataclass(frozen=True)
class Preset:
    """A named set-up, which other options then adjust."""

    name: str
    explanation: str
    setup: Setup

    @property
    def changes_the_rules(self) -> bool:
        """Whether it differs from the default in more than the cards."""
        return replace(self.setup, **defaults("deal", *DECK_FIELDS)) != Setup()


PRESETS = {
    preset.name: preset
    for preset in (
        Preset("four-aces", "The puzzle: A holds the four aces, and B the other 48.", Setup()),
        Preset("classic", "The classic fair deal of 26 cards each.", Setup(deal="fair")),
        Preset(
            "american",
            "A fair deal, with three cards face down in a war.",
            Setup(deal="fair", face_down=3),
        ),
        Preset(
            "french",
            "Bataille: a fair deal of 32 cards, from seven to ace.",
            Setup(deal="fair", ranks=8),
        ),
        Preset(
            "codingame",
            "Three down, A's cards taken up first, and a draw when short.",
            Setup(deal="fair", face_down=3, short="draw", pickup="a-first"),
        ),
    )
}
