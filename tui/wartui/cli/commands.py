"""The table of commands, and the parser that is built from it."""

import importlib
import textwrap
from collections.abc import Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from wartui_engine.errors import InputError
from wartui_engine.platforms import command_line

COMMANDS = {
    "play": "Print one game of War, round by round.",
    "simulate": "Estimate the odds of a War set-up.",
    "compare": "Estimate the odds under several rules, side by side.",
    "games": "List games of War as a table, or sift many for a few.",
    "lesson": "Show how often small experiments' intervals cover the truth.",
    "solve": "Solve a Peer Pressure position.",
    "census": "Count the Peer Pressure deals that someone is sure to win.",
    "positions": "List Peer Pressure positions as a table, or sift them for a few.",
    "review": "Review a game of Peer Pressure: luck apart from skill.",
    "completion": "Print the completion script for bash, zsh or fish.",
}
"""Each is the function of that name in the module of that name, beside its `EXAMPLES`."""


def carry_out(arguments: Sequence[str]) -> int:
    try:
        command, bound, _ = parser(*arguments[:1]).parse_args(
            arguments, print_error=False, exit_on_error=False
        )
    except CycloptsError as error:
        raise InputError(_explained(error, arguments)) from None
    code = command(*bound.args, **bound.kwargs)
    return code if isinstance(code, int) else 0


def parser(*loaded: str) -> App:
    """The parser, with the commands named in `loaded` imported and the others merely listed."""
    from wartui.cli import open_app

    app = App(
        name="wartui",
        usage="Usage: wartui [COMMAND] [OPTIONS]",
        version=_version,
        default_command=open_app.open_app,
        default_parameter=Parameter(negative=()),
        help_format="plaintext",
        version_format="plaintext",
        help_formatter=HelpFormatter(),
        help_epilogue=_examples(open_app.EXAMPLES),
    )
    for place, (name, summary) in enumerate(COMMANDS.items()):
        if name in loaded:
            module = importlib.import_module(f"wartui.cli.{name}")
            epilogue = getattr(module, "NOTES", "") + _examples(module.EXAMPLES)
            app.command(getattr(module, name), name=name, help_epilogue=epilogue)
        else:
            app.command(f"wartui.cli.{name}:{name}", name=name, help=summary, sort_key=place)
    return app


def _version() -> str:
    from importlib.metadata import version

    return f"wartui {version('wartui')}"


def _examples(lines: Sequence[str]) -> str:
    return "\n  ".join(("Examples:", *lines))


def _misplaced_command(arguments: Sequence[str]) -> int | None:
    """Where a command stands among the options. Panes and views share some of their names."""
    for place, word in enumerate(arguments):
        if word in COMMANDS and arguments[place - 1] not in ("--pane", "--view"):
            return place
    return None


def _explained(error: CycloptsError, arguments: Sequence[str]) -> str:
    first = arguments[0] if arguments else "-"
    if first not in COMMANDS and not first.startswith("-"):
        guesses = get_close_matches(first, COMMANDS, n=1)
        fix = f"Did you mean {guesses[0]}?" if guesses else f"Choose from {', '.join(COMMANDS)}."
        return f"There is no command {first!r}. {fix}"
    if first not in COMMANDS and (place := _misplaced_command(arguments)):
        words = ["wartui", arguments[place], *arguments[:place], *arguments[place + 1 :]]
        return f"Put the command first: {command_line(words)}"
    if isinstance(error.__cause__, InputError):
        return str(error.__cause__)
    error.verbose = False
    cause = " ".join(str(error).split())
    if isinstance(error, UnusedCliTokensError):
        extra = " ".join(error.unused_tokens or ())
        cause = f"No option takes {extra!r}. Put quotes around a value that has spaces"
    if cause.endswith("?"):
        return cause
    command = f"wartui {first}" if first in COMMANDS else "wartui"
    return f"{cause.removesuffix('.')}. See {command} --help."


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
