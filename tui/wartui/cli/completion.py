"""`wartui completion`: a script through which a shell completes commands and options."""

from typing import Literal

from wartui.cli.commands import COMMANDS, parser

EXAMPLES = (
    "wartui completion bash > ~/.local/share/bash-completion/completions/wartui",
    "wartui completion zsh > ~/.zfunc/_wartui",
    "wartui completion fish > ~/.config/fish/completions/wartui.fish",
)


def completion(shell: Literal["bash", "zsh", "fish"], /) -> None:
    """Print the completion script for a shell. Save it where that shell looks for them.

    Parameters
    ----------
    shell
        The shell that you use.
    """
    print(parser(*COMMANDS).generate_completion(shell=shell))
