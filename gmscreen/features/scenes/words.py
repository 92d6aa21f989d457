"""Scenes in words."""

import re

from gmscreen.model.actions import Action

TITLES = {
    Action.CUT: "Cut to {subject}",
    Action.SPLIT: "{who} <goes|go> to {subject}",
    Action.GATHER: "The party gathers at {subject}",
    Action.APART: "{who} <is|are> {subject} ft from {whom}",
    Action.START_SCENE: "Scene: {subject}",
    Action.WAIT: "Wait {subject}",
    Action.SET_CLOCK: "It is {subject}",
    Action.NEW_SCENE: "New scene: {subject}",
    Action.EDIT_SCENE: "{subject}: {detail}",
    Action.PORTRAIT: "{who}: {detail}",
    Action.COPY_SCENE: "{subject} is a copy of {detail}",
    Action.MOVE_SCENE: "{subject} comes {detail}",
    Action.REMOVE_SCENE: "Scene removed: {subject}",
    Action.LOAD_SCENE: "Scene loaded: {subject}",
    Action.DISCARD: "Removed the {detail} {subject}",
}


# “12. Stone Forest”, “A3: Well”, “B-2 Crypt”, “Area 4”.
_KEY = re.compile(r"(?:(?:area|room|location|encounter|scene) +)?[a-z]{0,2}[-.]?\d{1,3}[a-z]?\b|[a-z][.):] ", re.I)


def has_key(name: str) -> bool:
    """Whether a room's name starts with its own number or letter on the map."""
    return _KEY.match(name) is not None


def in_order(number: int, name: str) -> str:
    """Label a scene with its number, as in “3 · The ford”, unless its name already starts with a map key."""
    if has_key(name):
        return name
    return f"{number} · {name}"
