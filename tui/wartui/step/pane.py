"""The Step pane."""

from wartui.pane import WarPane


class StepPane(WarPane):
    """Not built yet."""

    def start(self, request: object) -> None:
        pass
