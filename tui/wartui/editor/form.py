"""The editor's pages, laid out from the engine's table of options: the common ones come first."""

from collections.abc import Iterator

from textual.containers import Grid, Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from wartui.editor.draft import CARDS, HANDS, TYPED
from wartui.editor.fields import Field
from wartui_engine.war import OPTIONS, PRESET, Number, Option, Topic

_LISTED = {PRESET.name: PRESET} | OPTIONS
_MOST_CHOICES = 6
"""A number with no more values than this is chosen rather than typed."""
_HINTS = {
    "a": "cards from the top, such as A K 10 2",
    **dict.fromkeys(HANDS[1:], "cards, or rest"),
    "deck": "one list of cards, to deal round the table",
    "file": "a path to load from",
    "seed": "fresh",
}


def _names(topic: Topic, common: bool) -> list[str]:
    return [
        name
        for name, option in _LISTED.items()
        if option.topic is topic and name not in HANDS and option.common == common
    ]


PAGES: dict[str, dict[Topic, list[str]]] = {
    "Basics": {
        Topic.DEAL: [*_names(Topic.DEAL, True), *_names(Topic.DECK, True), "seed"],
        Topic.RULES: _names(Topic.RULES, True),
        Topic.HANDS: [*HANDS, "file", *_names(Topic.HANDS, True)],
    },
    "More cards": {
        Topic.DECK: _names(Topic.DECK, False),
        Topic.DEAL: _names(Topic.DEAL, False),
        Topic.HANDS: sorted(_names(Topic.HANDS, False), key=lambda name: name != "deck"),
    },
    "More rules": {Topic.RULES: _names(Topic.RULES, False)},
}
PAGE_OF = {
    name: page for page, sections in PAGES.items() for names in sections.values() for name in names
}
"""Every field, in the order in which the arrows visit them."""


def field_for(name: str) -> Field:
    option = _LISTED.get(name)
    hint = option and (option.unset or ("none" if name in CARDS else str(option.default)))
    field = Field(name, _choices(option) if option else (), _HINTS.get(name, hint or ""))
    return field.set_class(name in (*HANDS, "deck"), "long")


def page(title: str, fields: dict[str, Field]) -> Vertical:
    return Vertical(*_sections(title, fields), name=title, classes="page")


def _choices(option: Option) -> tuple[str, ...]:
    if isinstance(option, Number) and option.most - option.least < _MOST_CHOICES:
        return tuple(map(str, range(option.least, option.most + 1)))
    if option.name == "deal":
        return (*option.choices, TYPED)
    return (option.unset,) * bool(option.unset and option.choices) + option.choices


def _sections(title: str, fields: dict[str, Field]) -> Iterator[Widget]:
    """Two sections side by side, and the last across the page in two columns of its own."""
    headings = {
        topic: Static(topic if title == "Basics" else _rare_heading(topic), classes="heading")
        for topic in PAGES[title]
    }
    *beside, (last, names) = PAGES[title].items()
    if beside:
        yield Horizontal(
            *(
                Vertical(headings[topic], *map(fields.__getitem__, names), classes="section")
                for topic, names in beside
            ),
            classes="columns",
        )
    yield headings[last]
    yield Grid(*map(fields.__getitem__, names), classes=last.name.lower())


def _rare_heading(topic: Topic) -> str:
    return {
        Topic.DEAL: "An uneven deal",
        Topic.HANDS: "A typed deck, or a game under way",
        Topic.RULES: "House rules",
    }.get(topic, topic)
