"""Carrying a scene's choices to another campaign, where the characters in their steps have other ids."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Choice

# The fields in which a request holds a character's id, or several.
_CHARACTER_FIELDS = {
    *("who", "npc", "hider", "patient", "vehicle", "ally"),
    *("at", "victims", "others", "surprised", "to", "source", "to_next_turn_of"),
}
_REAL_DICE = ("named", "extra_faces")  # by id, and of no use to a plan


class NewIds(NamedTuple):
    """What the ids of the campaign that exported a scene have become."""

    campaign: Campaign
    scene: int
    npcs: Mapping[int, int]
    party: Mapping[int, str]  # the names of the PCs who were there, by their old ids

    def one(self, old: int) -> int:
        """An NPC's new id, or that of the PC with the same name."""
        if old in self.npcs:
            return self.npcs[old]
        if old not in self.party:
            raise Refusal("it needs someone who is not in the file")
        for pc in self.campaign.pcs:
            if names.fold(pc.name) == names.fold(self.party[old]):
                return pc.id
        raise Refusal(f"there is no PC called {names.one_line(self.party[old])[: limits.NAME]} here")

    def several(self, old: Sequence[int]) -> list[int]:
        """The same for a group. What the whole party did there, the whole party does here."""
        here = [pc.id for pc in self.campaign.pcs if not pc.away]
        if len(self.party) < 2 or not here or not set(self.party) <= set(old):
            return [self.one(each) for each in old]
        return [*here, *(self.one(each) for each in old if each not in self.party)]


def carried(choices: Sequence[Choice], ids: NewIds) -> tuple[tuple[Choice, ...], list[str]]:
    """The choices that can be played in this campaign, and a line on each of the others."""
    limits.at_most("choices", len(choices), limits.CHOICES)
    kept = []
    dropped = []
    for number, choice in enumerate(choices, 1):
        name = names.one_line(choice.name)[: limits.NAME]
        try:
            kept.append(Choice(name, _steps(choice, ids)))
        except Refusal as refusal:
            dropped.append(f"The choice {f'“{name}”' if name else number} is left out: {refusal}")
    return tuple(kept), dropped


def _steps(choice: Choice, ids: NewIds) -> tuple[str, ...]:
    try:
        steps = [json.loads(step) for step in choice.steps]
        if 1 <= len(steps) <= limits.PLAN_STEPS and all(isinstance(step, dict) for step in steps):
            return tuple(json.dumps(_mapped("", step, ids)) for step in steps)
    except (ValueError, RecursionError):
        pass
    raise Refusal("its steps cannot be read")


def _mapped(field: str, value: Any, ids: NewIds) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(key, each, ids) for key, each in value.items() if key not in _REAL_DICE}
    if isinstance(value, list):
        if field in _CHARACTER_FIELDS and all(type(each) is int for each in value):
            return ids.several(value)
        return [_mapped(field, each, ids) for each in value]
    if type(value) is not int:
        return value
    if field == "scene":
        return ids.scene
    return ids.one(value) if field in _CHARACTER_FIELDS else value
