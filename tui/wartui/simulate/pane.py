"""The Simulate pane."""

from wartui.pane import WarPane


class SimulatePane(WarPane):
    """Not built yet."""

    def start(self, request: object) -> None:
        pass
