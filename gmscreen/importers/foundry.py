"""Actors exported from the D35E system of Foundry VTT."""

import json
import math
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.importers.draft import SIZES, Draft, check_count, finish
from gmscreen.importers.reading import Progress, Reading, quoted
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES

_SKILLS = {
    "apr": "Appraise",
    "aut": "Autohypnosis",
    "blc": "Balance",
    "blf": "Bluff",
    "clm": "Climb",
    "coc": "Concentration",
    "crf": "Craft",
    "dev": "Disable Device",
    "dip": "Diplomacy",
    "dis": "Disguise",
    "dsc": "Decipher Script",
    "esc": "Escape Artist",
    "fog": "Forgery",
    "gif": "Gather Information",
    "han": "Handle Animal",
    "hea": "Heal",
    "hid": "Hide",
    "int": "Intimidate",
    "jmp": "Jump",
    "kar": "Knowledge (arcana)",
    "kdu": "Knowledge (dungeoneering)",
    "ken": "Knowledge (engineering)",
    "kge": "Knowledge (geography)",
    "khi": "Knowledge (history)",
    "klo": "Knowledge (local)",
    "kna": "Knowledge (nature)",
    "kno": "Knowledge (nobility and royalty)",
    "kpl": "Knowledge (the planes)",
    "kps": "Knowledge (psionics)",
    "kre": "Knowledge (religion)",
    "lis": "Listen",
    "mos": "Move Silently",
    "opl": "Open Lock",
    "prf": "Perform",
    "pro": "Profession",
    "psi": "Psicraft",
    "rid": "Ride",
    "sen": "Sense Motive",
    "slt": "Sleight of Hand",
    "spk": "Speak Language",
    "spl": "Spellcraft",
    "spt": "Spot",
    "src": "Search",
    "sur": "Survival",
    "swm": "Swim",
    "tmb": "Tumble",
    "umd": "Use Magic Device",
    "upd": "Use Psionic Device",
    "uro": "Use Rope",
}
_SIZES = dict(zip(("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"), SIZES, strict=True))
_NUMBERS = {
    "speed": ("speed", "land", "total"),
    "fortitude": ("savingThrows", "fort", "total"),
    "acp": ("acp", "total"),
}
# Foundry's other d20 systems have the same outline, and mean other things by some of the same codes.
_OTHER_SYSTEMS = {"acr", "ste"}


def read_foundry(text: str, rules: RuleSet, progress: Progress) -> Reading:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"This JSON is cut short or damaged at line {error.lineno}. Export the actor again.") from None
    except (RecursionError, ValueError):
        raise Refusal("This JSON is nested too deeply, or holds too long a number, to be a Foundry actor.") from None
    actors = document if isinstance(document, list) else [document]
    check_count(len(actors))
    drafts, warnings = [], []
    for done, actor in enumerate(actors):
        progress(done, len(actors))
        root = _table(actor, "system") or _table(actor, "data")
        if _table(root, "abilities") and not _OTHER_SYSTEMS.issubset(_built_in(root)):
            drafts.append(_actor(actor, root, rules))
        else:
            warnings.append(f"Entry {done + 1} is left out: it is not a D35E actor.")
    if not drafts:
        raise Refusal("This JSON is not an actor of Foundry's D35E system. In Foundry, use Export Data on the actor.")
    return finish(drafts, warnings)


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _table(value: Any, *keys: str) -> dict[str, Any]:
    found = _at(value, *keys)
    return found if isinstance(found, dict) else {}


def _built_in(root: dict[str, Any]) -> set[str]:
    return {code for code, skill in _table(root, "skills").items() if not _at(skill, "name")}


def _number(draft: Draft, what: str, value: Any) -> float | None:
    """Foundry keeps what was typed into some boxes as text."""
    if value is None or value == "":
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        draft.unread(what, value if isinstance(value, str | float) else "…")
        return None
    return number


def _actor(actor: dict[str, Any], root: dict[str, Any], rules: RuleSet) -> Draft:
    draft = Draft(name if isinstance(name := actor.get("name"), str) else "", rules)
    for ability in ABILITIES:
        given = _table(root, "abilities", ability)
        score = _number(draft, ability.title(), given.get("total", given.get("value")))
        if score is not None:
            draft.score(ability, math.floor(score) or None)
    draft.expect_scores()
    for code, skill in _table(root, "skills").items():
        name = _SKILLS.get(code) or str(_at(skill, "name") or code)
        _skill(draft, name, skill)
        for key, specialty in _table(skill, "subSkills").items():
            _skill(draft, f"{name} ({_at(specialty, 'name') or key})", specialty)
    if all(training.printed is None for training in draft.skills.values()):
        draft.warn("the export holds no skill totals. Open the sheet in Foundry, change something, and export again.")
    for field, path in _NUMBERS.items():
        if (value := _number(draft, field.title(), _at(root, "attributes", *path))) is not None:
            draft.number(field, abs(math.floor(value)) if field == "acp" else math.floor(value))
    size = _at(root, "traits", "actualSize") or _at(root, "traits", "size")
    if isinstance(size, str) and size in _SIZES:
        draft.fields["size"] = _SIZES[size]
    elif size and isinstance(size, str):
        draft.unread("the size", size)
    draft.gives.add("skills")
    return draft


def _skill(draft: Draft, name: str, skill: Any) -> None:
    total = _number(draft, f"the total of {quoted(name)},", _at(skill, "mod"))
    ranks = _number(draft, f"the ranks of {quoted(name)},", _at(skill, "rank"))
    if total is not None or ranks:
        draft.total(name, None if total is None else math.floor(total), ranks)
