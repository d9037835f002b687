"""`--help` as two plain columns. Rich's panels alone would take longer than all the rest."""

import textwrap
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cyclopts.help import HelpEntry, HelpPanel
    from rich.console import Console, ConsoleOptions

_NAME_COLUMNS = 24
_WIDEST = 100


class HelpFormatter:
    """The hooks through which cyclopts prints each part of a help page."""

    def __call__(self, console: "Console", options: "ConsoleOptions", panel: "HelpPanel") -> None:
        if panel.entries:
            width = min(console.width, _WIDEST) - 1
            lines = [line for entry in panel.entries for line in _entry_lines(entry, width)]
            print(f"{panel.title}:", *lines, "", sep="\n")

    def render_usage(self, console: "Console", options: "ConsoleOptions", usage: Any) -> None:
        print("Usage:", _plain(usage).removeprefix("Usage: "), end="\n\n")

    def render_description(self, console: "Console", options: "ConsoleOptions", text: Any) -> None:
        for paragraph in _plain(text).split("\n\n"):
            print(textwrap.fill(paragraph, min(console.width, _WIDEST) - 1), end="\n\n")

    def render_epilogue(self, console: "Console", options: "ConsoleOptions", text: Any) -> None:
        print(_plain(text))


def _entry_lines(entry: "HelpEntry", width: int) -> list[str]:
    names = "  " + ", ".join(entry.display_labels_with_metavar)
    text = _plain(entry.description)
    if entry.choices:
        text += f" [{', '.join(entry.choices)}]"
    if entry.default not in (None, "False", ""):
        text += f" Default: {entry.default}."
    rows = textwrap.wrap(text, max(width - _NAME_COLUMNS, 20), break_on_hyphens=False) or [""]
    lines = [" " * _NAME_COLUMNS + row for row in rows]
    if len(names) + 2 > _NAME_COLUMNS:
        return [names, *lines]
    return [(names + lines[0][len(names) :]).rstrip(), *lines[1:]]


def _plain(text: Any) -> str:
    """The words of one of cyclopts's renderables."""
    text = getattr(text, "primary_renderable", text)
    return str(getattr(text, "plain", text or "")).strip()
