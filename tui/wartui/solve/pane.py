"""The Solve pane."""

from wartui.pane import Pane


class SolvePane(Pane):
    """Not built yet."""

    def action_edit(self) -> None:
        pass
