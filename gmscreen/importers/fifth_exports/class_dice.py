"""The dice that grow with a class's level in Foundry dnd5e, such as a monk's `@scale.monk.die`."""

import re

from gmscreen.importers.fifth_exports.dnd5e_actor import Actor
from gmscreen.importers.json_values import Json, object_at, objects_at, text_at, whole_at

_REFERENCE = re.compile(r"(?P<count>[0-9]*)@scale\.(?P<owner>[\w-]+)\.(?P<name>[\w-]+)(?P<one>\.die)?(?![\w.-])")


def with_class_dice(actor: Actor, formula: str) -> str:
    """The formula with each such die written out. A reference to anything else stays as it is."""

    def written_out(reference: re.Match[str]) -> str:
        step = _step_reached(actor, reference["owner"], reference["name"])
        faces = whole_at(step, "faces")
        number = None if reference["one"] else whole_at(step, "number")
        if not faces or step.get("modifiers") or (number and reference["count"]):
            return reference[0]
        return f"{reference['count'] or number or 1}d{faces}"

    return _REFERENCE.sub(written_out, formula)


def _step_reached(actor: Actor, owner: str, name: str) -> Json:
    """A scale lists only the levels at which it changes."""
    for details in actor.items_of("class"):
        for advancement in objects_at(details, "advancement"):
            if details.get("identifier") == owner and text_at(advancement, "configuration", "identifier") == name:
                scale = object_at(advancement, "configuration", "scale")
                level = whole_at(details, "levels") or 0
                reached = [each for each in scale if 0 < (whole_at(each) or 0) <= level]
                return object_at(scale, max(reached, key=float)) if reached else {}
    return {}
