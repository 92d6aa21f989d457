"""The variables in a 5etools change, such as `<$short_name$>` and `<$spell_dc__cha$>`."""

import re
from typing import Any

from gmscreen import limits
from gmscreen.importers.compendia.fivetools.figures import ability_modifier, proficiency
from gmscreen.importers.json_values import Json, text_at
from gmscreen.importers.reading import quoted
from gmscreen.rules.sheet import ABILITIES

_VARIABLE = re.compile(r"<\$(\w{1,20}?)(?:__([^$]{1,40}))?\$>")
_AVERAGE = re.compile(rf"(\d{{1,3}})(?:\.\d+)? ?\+ ?({'|'.join(ABILITIES)})")
_BASE_DC = 8


def with_variables_filled(value: Any, monster: Json, warnings: list[str]) -> Any:
    """The JSON value with the monster's own names and figures in its texts."""

    def filled(variable: re.Match[str]) -> str:
        text = _text_of(variable[1], variable[2] or "", monster)
        if text is None:
            warnings.append(f"{quoted(variable[0])} in its text could not be worked out.")
        return variable[0] if text is None else text

    if isinstance(value, str):
        return _VARIABLE.sub(filled, value)
    if isinstance(value, list):
        return [with_variables_filled(each, monster, warnings) for each in value]
    if isinstance(value, dict):
        return {key: with_variables_filled(each, monster, warnings) for key, each in value.items()}
    return value


def _text_of(variable: str, detail: str, monster: Json) -> str | None:
    modifier = ability_modifier(monster, detail)
    match variable:
        case "name":
            return text_at(monster, "name")[: limits.NAME]
        case "short_name":
            return _short_name(monster, "the")
        case "title_short_name":
            return _short_name(monster, "The")
        case "dc" | "spell_dc" if detail in ABILITIES:
            return str(_BASE_DC + proficiency(monster) + modifier)
        case "to_hit" if detail in ABILITIES:
            return f"{proficiency(monster) + modifier:+}"
        case "damage_mod" if detail in ABILITIES:
            return f" {'+' if modifier > 0 else '-'} {abs(modifier)}" if modifier else ""
        case "damage_avg" if average := _AVERAGE.fullmatch(detail):
            return str(int(average[1]) + ability_modifier(monster, average[2]))
    return None


def _short_name(monster: Json, article: str) -> str:
    name = (text_at(monster, "shortName") or text_at(monster, "name"))[: limits.NAME].partition(",")[0]
    if not monster.get("isNamedCreature"):
        return f"{article} {name.lower()}"
    return name if monster.get("shortName") else name.partition(" ")[0]
