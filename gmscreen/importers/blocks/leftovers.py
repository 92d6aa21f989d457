"""Accounting for a block: what looks like a score or a skill, and is not on the sheet."""

import re

from gmscreen import names
from gmscreen.importers.blocks.scores import loose_scores
from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.mapping import is_save
from gmscreen.importers.reading import quoted
from gmscreen.importers.skill_names import is_skill
from gmscreen.model.imported import SAVES

# Up to three words, of which the last ones may be a skill, and a total.
_WORDS_AND_TOTAL = re.compile(
    r"\b(?P<words>[A-Z][a-z]{1,15}(?: (?:[A-Z][a-z]{1,15}|of)){0,2})(?P<specialty> \([^()]{1,40}\))?"
    r":? ?(?P<total>[-+]\d{1,3})(?!\d|d\d)"
)
_PASSIVE = re.compile(r"\b[Pp]assive (?P<skill>[A-Z][a-z]{1,15}):? (?P<value>\d{1,3})\b")
_PASSIVE_BASE = 10
_MOST_LISTED = 12


def warn_of_leftovers(draft: CharacterDraft) -> None:
    """Lists what the draft's block holds beyond the draft, unless a warning has quoted it already."""
    leftovers = [*_unused_scores(draft), *_unused_skills(draft), *_unused_passives(draft)]
    warned = " ".join(draft.warnings)
    unlisted = [quoted(text) for text in dict.fromkeys(leftovers) if names.one_line(text) not in warned]
    if len(unlisted) > _MOST_LISTED:
        unlisted[_MOST_LISTED:] = [f"{len(unlisted) - _MOST_LISTED} more"]
    if unlisted:
        draft.warn(f"not used, though it looks like a score, skill or sense: {names.listed(unlisted)}.")


def _unused_scores(draft: CharacterDraft) -> list[str]:
    return [found.text for found in loose_scores(draft.block) if draft.abilities.get(found.ability) != found.score]


def _unused_skills(draft: CharacterDraft) -> list[str]:
    unused = []
    totals = {training.printed for training in draft.skills.values()}
    for found in _WORDS_AND_TOTAL.finditer(draft.block):
        skill = _skill_at_end(found["words"], draft)
        if not skill or skill.casefold() in SAVES or is_save(skill, draft.rules):
            continue
        total = int(found["total"])
        training = draft.skills.get(draft.skill_name(skill))
        # One entry may have become several specialties, so its total is looked for among them all.
        is_used = total in totals if found["specialty"] else training is not None and training.printed == total
        if not is_used:
            unused.append(found[0][found["words"].rindex(skill) :])
    return unused


def _skill_at_end(text: str, draft: CharacterDraft) -> str:
    words = text.split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((ending for ending in endings if is_skill(ending, draft.rules)), "")


def _unused_passives(draft: CharacterDraft) -> list[str]:
    unused = []
    for found in _PASSIVE.finditer(draft.block):
        training = draft.skills.get(draft.skill_name(found["skill"]))
        if training is None or training.printed != int(found["value"]) - _PASSIVE_BASE:
            unused.append(found[0])
    return unused
