"""Every colour: a dark and a light theme, in full colour and in 16, and which was last chosen."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from wartui_engine.errors import InputError
from wartui_engine.files import write_atomically
from wartui_engine.platforms import folder_advice

HEAT_STEPS = 5
"""The shades of a heat map on each side of an even chance."""


def heat(share: float) -> str:
    """The style of a heat-map cell, from Bob's colour at 0 through neutral to Alice's at 1."""
    shade = round(share * 2 * HEAT_STEPS)
    return f"$heat-text-{shade} on $heat-{shade}"


@dataclass(frozen=True)
class _Palette:
    """The players are blue and orange, which every common colour blindness tells apart."""

    background: str
    foreground: str
    surface: str
    highlight: str
    faint: str
    muted: str
    accent: str
    player_a: str
    player_b: str
    more_players: tuple[str, str, str, str]
    suit_red: str
    card_back: str
    band: str
    success: str
    warning: str


_DARK = _Palette(
    background="#14161b",
    foreground="#e3e5ea",
    surface="#22252d",
    highlight="#363c4b",
    faint="#4a5060",
    muted="#969db0",
    accent="#7fd6c2",
    player_a="#6cb2ff",
    player_b="#ffb057",
    more_players=("#8fd684", "#e79be0", "#e8e07a", "#b9a8ff"),
    suit_red="#ff7580",
    card_back="#77719f",
    band="#86643c",
    success="#8fd684",
    warning="#ecd06f",
)
_LIGHT = _Palette(
    background="#fcfbf8",
    foreground="#23262e",
    surface="#eeece5",
    highlight="#d9dde6",
    faint="#b4b6bd",
    muted="#626877",
    accent="#087563",
    player_a="#1563c4",
    player_b="#b85400",
    more_players=("#2c7a28", "#a8328f", "#756a00", "#5b3fc4"),
    suit_red="#cc2238",
    card_back="#8a83b8",
    band="#e6b988",
    success="#2c7a28",
    warning="#856400",
)
_DARK_16 = _Palette(
    background="ansi_default",
    foreground="ansi_default",
    surface="ansi_default",
    highlight="ansi_bright_black",
    faint="ansi_bright_black",
    muted="ansi_default",
    accent="ansi_green",
    player_a="ansi_cyan",
    player_b="ansi_yellow",
    more_players=("ansi_green", "ansi_magenta", "ansi_bright_red", "ansi_bright_blue"),
    suit_red="ansi_bright_red",
    card_back="ansi_magenta",
    band="ansi_bright_black",
    success="ansi_green",
    warning="ansi_yellow",
)
_LIGHT_16 = replace(
    _DARK_16,
    background="ansi_bright_white",
    foreground="ansi_black",
    surface="ansi_bright_white",
    highlight="ansi_white",
    muted="ansi_bright_black",
    player_a="ansi_blue",
    player_b="ansi_magenta",
    more_players=("ansi_green", "ansi_red", "ansi_cyan", "ansi_black"),
    suit_red="ansi_red",
    band="ansi_white",
    warning="ansi_magenta",
)


def themes(full_colour: bool) -> tuple[Theme, Theme]:
    """The themes named "dark" and "light". Without full colour they use the terminal's own 16."""
    if full_colour:
        return _theme("dark", _DARK, ansi=False), _theme("light", _LIGHT, ansi=False)
    return _theme("dark", _DARK_16, ansi=True), _theme("light", _LIGHT_16, ansi=True)


def paper_colours() -> dict[str, str]:
    """The light theme's colours, by the names that styles call them."""
    light = themes(full_colour=True)[1]
    names = ("foreground", "surface", "accent", "success", "warning", "error")
    return light.variables | {name: getattr(light, name) for name in names}


def _theme(name: str, palette: _Palette, ansi: bool) -> Theme:
    built_in = BUILTIN_THEMES[f"ansi-{name}"].variables if ansi else {}
    named = {
        "player-a": palette.player_a,
        "player-b": palette.player_b,
        **{f"player-{seat}": ink for seat, ink in zip("cdef", palette.more_players, strict=True)},
        "suit-red": palette.suit_red,
        "suit-black": palette.foreground,
        "card-back": palette.card_back,
        "band": palette.band,
        "muted": palette.muted,
        "faint": palette.faint,
        "highlight": palette.highlight,
        "border": palette.accent,
        "border-blurred": palette.faint,
        "scrollbar": palette.faint,
        "scrollbar-background": palette.surface,
        "block-cursor-background": palette.highlight,
        "block-cursor-foreground": palette.foreground,
        "block-cursor-text-style": "bold underline" if ansi else "bold",
        "input-cursor-text-style": "reverse",
        "input-cursor-background": palette.background,
        "input-cursor-foreground": palette.foreground,
    }
    return Theme(
        name=name,
        dark=name == "dark",
        ansi=ansi,
        primary=palette.accent,
        accent=palette.accent,
        foreground=palette.foreground,
        background=palette.background,
        surface=palette.surface,
        panel=palette.surface,
        success=palette.success,
        warning=palette.warning,
        error=palette.suit_red,
        variables=built_in | named | _heat_shades(palette, ansi),
    )


def _heat_shades(palette: _Palette, ansi: bool) -> dict[str, str]:
    """With 16 colours there are no shades, so the figure takes the colour instead of its cell."""
    shades: dict[str, str] = {}
    for shade in range(2 * HEAT_STEPS + 1):
        lead = shade / HEAT_STEPS - 1
        leader = palette.player_a if lead > 0 else palette.player_b
        if ansi:
            cell, text = palette.background, leader if lead else palette.foreground
        else:
            tint = Color.parse(palette.surface).blend(Color.parse(leader), abs(lead) * 0.45)
            cell, text = tint.hex, palette.foreground
        shades |= {f"heat-{shade}": cell, f"heat-text-{shade}": text}
    return shades


def remembered_theme() -> str:
    with suppress(OSError):
        if _theme_file().read_bytes().strip() == b"light":
            return "light"
    return "dark"


def remember_theme(name: str) -> None:
    """Raises InputError where the choice cannot be kept."""
    path = _theme_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        advice = folder_advice("XDG_CONFIG_HOME")
        raise InputError(f"Cannot create {path.parent}. {advice}") from error
    write_atomically(path, f"{name}\n")


def _theme_file() -> Path:
    return platformdirs.user_config_path("wartui") / "theme"
