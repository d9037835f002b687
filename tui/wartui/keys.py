"""The keys of a view, gathered once for the footer, the help screen and the palette."""

from dataclasses import dataclass

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import format_key

from wartui.pane import Pane

_KEY_NAMES = {"enter": "enter", "escape": "esc", "backspace": "backspace"}


@dataclass(frozen=True)
class Key:
    """A binding, with all its twin keys, and the widget that it acts on."""

    owner: DOMNode
    binding: Binding

    @property
    def names(self) -> list[str]:
        return [_key_name(key.strip()) for key in self.binding.key.split(",")]

    @property
    def short_name(self) -> str:
        return self.binding.key_display or self.names[0]

    @property
    def meaning(self) -> str:
        text = self.binding.tooltip or self.binding.description
        return text[:1].upper() + text[1:]

    async def press(self) -> None:
        await self.owner.app.run_action(self.binding.action, self.owner)


def keys_of(*owners: DOMNode) -> list[Key]:
    """Every described key that wartui's own classes bind for `owners`, applicable now or not."""
    keys: dict[tuple[DOMNode, str], Key] = {}
    for owner in owners:
        for base in type(owner).__mro__:
            is_ours = not base.__module__.startswith("textual.")
            for entry in vars(base).get("BINDINGS", ()) if is_ours else ():
                binding = entry if isinstance(entry, Binding) else Binding(*entry)
                keys.setdefault((owner, binding.action), Key(owner, binding))
    return [key for key in keys.values() if key.meaning and not _is_idle_view_key(key)]


def applicable(keys: list[Key]) -> list[Key]:
    """Those of `keys` that would act if they were pressed now."""
    screens = keys[0].owner.app.screen_stack if keys else []
    if not screens:  # The app is closing.
        return []
    active = screens[0].active_bindings.values()
    enabled = {(entry.node, entry.binding.action) for entry in active if entry.enabled}
    return [key for key in keys if (key.owner, key.binding.action) in enabled]


def one_meaning_each(keys: list[Key]) -> list[Key]:
    """`keys` without the other meanings of those that apply now, such as resume beside pause."""
    now = applicable(keys)
    taken = {name for key in now for name in key.names}
    return [key for key in keys if key in now or not taken.issuperset(key.names)]


def unclaimed(keys: list[Key], nearer: list[Key]) -> list[Key]:
    """`keys` without those that a view has claimed for now, as a game does the digits."""
    claimed = {name for key in applicable(nearer) for name in key.names}
    return [key for key in keys if not claimed.issuperset(key.names)]


def _is_idle_view_key(key: Key) -> bool:
    return (
        isinstance(key.owner, Pane) and not key.owner.labels and key.binding.action == "next_view"
    )


def _key_name(key: str) -> str:
    *modifiers, base = key.split("+") if len(key) > 1 else [key]
    return "+".join([*modifiers, _KEY_NAMES.get(base) or format_key(base)])
