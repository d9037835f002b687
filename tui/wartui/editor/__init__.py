"""The set-up editor, which Step and Simulate share."""

from wartui.editor.screen import SetupEditor

__all__ = ["SetupEditor"]
