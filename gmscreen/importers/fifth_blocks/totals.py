"""A block's skills, saves and senses, put on the sheet of whichever rule set is played."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import names
from gmscreen.formatting import signed
from gmscreen.importers.draft import CharacterDraft, has_defences
from gmscreen.importers.fifth_blocks.entries import PASSIVE, SAVES, SENSES, SKILLS, entry_text
from gmscreen.importers.fifth_blocks.scores import ABILITY, ScoreTable, ability_key
from gmscreen.importers.reading import quoted
from gmscreen.importers.skill_names import is_skill
from gmscreen.rules.kin import own
from gmscreen.rules.ruleset import ABILITY_SAVES
from gmscreen.rules.sheet import Training

_SPECIAL_SENSE = re.compile(r"\b(?:blindsight|darkvision|tremorsense|truesight)\b", re.IGNORECASE)
_OLDER_SAVES = {"con": "fortitude", "dex": "reflex", "wis": "will"}
_TOTAL = re.compile(
    r"(?P<name>[^\W\d_](?:[^\W\d_]|[ '’]){1,40}?(?:\([^()\d]{1,40}\))?)[ :]{0,3}"
    r"(?P<total>[-+] ?\d{1,4}|\d{1,2}(?=[,;]|$))(?![\dd])(?: ?\((?P<remark>[^()]{1,100})\))?"
)
_CONDITIONAL = re.compile(r"(?P<total>[-+]\d{1,3}) (?P<when>\D+)")
_NOTHING = re.compile(r"[\W_]*(?:none|and|n/a)?[\W_]*", re.IGNORECASE)
_SENSES_END = re.compile(r"[,;](?![^()]*\))")


class _Total(NamedTuple):
    name: str
    value: int
    remark: str


def read_skills(figures: str, draft: CharacterDraft) -> None:
    """The draft finds the nearest skill for each that the rule set lacks."""
    for total in _listed(SKILLS, "skills", figures, draft):
        skill = draft.skill_name(total.name)
        if not is_skill(skill, draft.rules):
            draft.warn(f"{skill} {signed(total.value)} is no skill that is known here. It is kept under that name.")
        draft.add_total(skill, total.value)
        if conditional := _CONDITIONAL.fullmatch(total.remark):
            draft.add_conditional(skill, int(conditional["total"]) - total.value, conditional["when"])
        elif total.remark:
            draft.warn_unreadable(f"the remark on {skill}", total.remark)
    draft.gives |= {"skills", "conditionals"}


def read_saves(figures: str, table: ScoreTable | None, draft: CharacterDraft) -> None:
    saves = table.saves if table else {}
    for key in table.unsigned_saves if table else []:
        draft.warn(f"the {ABILITY_SAVES[key]} has no sign, so check it.")
    for total in _listed(SAVES, "saving throws", figures, draft):
        if not re.fullmatch(ABILITY, total.name, re.IGNORECASE | re.ASCII):
            draft.warn_unreadable("the saving throw", f"{total.name} {signed(total.value)}")
            continue
        saves[ability_key(total.name)] = total.value
        if total.remark:
            draft.warn_unreadable(f"the remark on {total.name}", total.remark)
    unused = []
    for key, value in saves.items():
        draft.saves[key] = value
        if own(draft.rules, ABILITY_SAVES[key]):
            draft.add_total(ABILITY_SAVES[key], value)
        elif key in _OLDER_SAVES and not has_defences(draft.rules):
            draft.set_number(_OLDER_SAVES[key], value)
        else:
            unused.append(f"{ABILITY_SAVES[key]} {signed(value)}")
    if unused:
        draft.warn(f"{draft.rules.title} has no place for {names.listed(unused)}.")


def read_senses(figures: str, draft: CharacterDraft) -> None:
    """Put the passive Perception on the draft. Darkvision and the like are noted by the draft itself."""
    if passive := PASSIVE.search(figures):
        _keep_passive(int(passive["number"]), draft)
    label = SENSES.search(figures)
    senses = entry_text(figures, label) if label else ""
    for sense in _SENSES_END.split(PASSIVE.sub("", senses)):
        if not _SPECIAL_SENSE.search(sense) and not _NOTHING.fullmatch(sense):
            draft.warn_unreadable("the sense", sense.strip())


def _keep_passive(passive: int, draft: CharacterDraft) -> None:
    """Store a passive score as a sheet holds it: as its difference from 10 plus the skill."""
    skill = "Perception"
    training = draft.skills.get(skill, Training())
    wisdom_modifier = ((draft.abilities.get("wis") or 10) - 10) // 2
    total = wisdom_modifier if training.printed is None else training.printed
    if passive != 10 + total:
        draft.warn(f"passive Perception {passive} is kept as printed, though 10 {signed(total)} makes {10 + total}.")
        draft.skills[skill] = replace(training, passive=passive - 10 - total)


def _listed(label: re.Pattern[str], what: str, figures: str, draft: CharacterDraft) -> Iterator[_Total]:
    """The totals of the first list under this label. Any other list, and whatever is no total, gets a warning."""
    has_list = False
    for found in label.finditer(figures):
        entry = entry_text(figures, found)
        starts_line = figures[found.start() - 1] == "\n"
        if not _TOTAL.match(entry):
            is_sentence = found[0].islower() or found[0].endswith(".")
            if not starts_line or is_sentence or has_list or _NOTHING.fullmatch(entry):
                continue
        elif has_list:
            draft.warn(f"a second list of {what} is left out: {quoted(entry)}.")
            continue
        has_list = True
        for total in _TOTAL.finditer(entry):
            name = total["name"].strip().removeprefix("and ")
            yield _Total(name, int(total["total"].replace(" ", "")), total["remark"] or "")
        for rest in _TOTAL.sub("\n", entry).split("\n"):
            if not _NOTHING.fullmatch(rest):
                draft.warn_unreadable(f"among the {what}", rest.strip(" ,;"))
