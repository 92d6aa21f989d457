"""A list of skills and totals, such as `Hide +8*, Knowledge (arcana, religion) +4, Use Rope +0 (+2 with bindings)`."""

import re
from typing import NamedTuple

from gmscreen.formatting import signed
from gmscreen.importers.blocks.words import LABEL
from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.reading import quoted
from gmscreen.importers.skill_names import is_skill
from gmscreen.rules.ruleset import RuleSet

_WORD = r"[^\W\d_](?:[^\W\d_]|['’/]|-(?=[^\W\d_])){0,30}+"
# Round or square, with at most one more pair inside.
_BRACKETS = r"[(\[](?:[^()\[\]]|[(\[][^()\[\]]{0,80}[)\]]){0,240}+[)\]]"
_NAME = re.compile(rf"(?P<name>{_WORD}(?:\s{_WORD}){{0,4}})")
# One item of the list: a name, a specialty, the total, footnote marks, and asides in brackets.
_ENTRY = re.compile(
    rf"{_NAME.pattern}\*?\s?(?P<specialty>{_BRACKETS})?\*?:?\s?(?P<sign>[-+]?)\s?(?P<total>\d{{1,9}})(?!\d|d\d)"
    rf"[*†‡¹²³]{{0,3}}(?P<asides>(?:\s?{_BRACKETS}\*{{0,2}}){{0,3}})"
)
_SEPARATOR = re.compile(r"[\s,;*]*")
_ANY_ITEM = re.compile(rf"(?:{_BRACKETS}|[^,;\n]){{1,200}}")
_NO_SKILLS = re.compile(r"\s*(?:-(?!\s?\d)|[Nn]one\b)")
_OPEN_CHOICE = re.compile(r"\b(?:any|varies|various|choose|choice|one of)\b", re.IGNORECASE)
_CONDITIONAL_TOTAL = re.compile(r"\s*(?P<sign>[-+])\s?(?P<total>\d{1,9})\*?\s*(?P<when>.*)", re.DOTALL)
_BETWEEN_CONDITIONAL_TOTALS = re.compile(r"(?:[,;]|\b(?:and|or)\b)(?=\s?[-+]\s?\d)")
_SENSE = re.compile(r"\b(?:Perception|Listen|Spot|Insight)(?=:?\s?[-+]\s?\d)")
_LINKING_WORDS = ("of", "or", "and", "the")


class ConditionalTotal(NamedTuple):
    """A skill's total in a special case, as in “+2 with bindings”. It is the whole total, not a bonus on top."""

    total: int
    when: str


def begins_list(text: str, rules: RuleSet) -> bool:
    """Whether a list starts here, and not the prose that the SRD also heads with Skills."""
    text = _unwrapped(text[:400]).lstrip()
    return bool(_NO_SKILLS.match(text) or _entry_at(text, 0, rules) or _skill_name_at(text, 0, rules))


def read_skill_list(text: str, draft: CharacterDraft) -> None:
    """Reads the list that `text` starts with. It ends at a label, or where skills stop following one another."""
    text = _unwrapped(text)
    if _NO_SKILLS.match(text):
        return
    position = 0
    while (found := _SEPARATOR.match(text, position)) and found.end() < len(text):
        separator = found[0]
        item_is_due = (position == 0 or "," in separator) and "\n\n" not in separator
        # Feats may follow a semicolon, and one of them is called Endurance.
        may_be_feat = ";" in separator and not item_is_due
        position = found.end()
        if LABEL.match(text, position):
            return
        entry = _entry_at(text, position, draft.rules)
        if entry and (not may_be_feat or is_skill(entry["name"], draft.rules)):
            _add_entry(entry, draft)
            position = entry.end()
        elif item_is_due or (not may_be_feat and _skill_name_at(text, position, draft.rules)):
            end = _end_of_unreadable_item(text, position, draft.rules)
            draft.warn_unreadable("the skill", text[position:end])
            position = end
        else:
            ends_cleanly = ";" in separator or "\n" in separator or text[position] == "."
            if not ends_cleanly:
                draft.warn_unreadable("what follows the skills,", text[position:].partition("\n")[0])
            return


def read_senses(text: str, draft: CharacterDraft) -> None:
    """Reads Perception and its like from the top of a block. The later layouts may not repeat them under Skills."""
    text = _unwrapped(text)
    for sense in _SENSE.finditer(text):
        entry = _ENTRY.match(text, sense.start())
        if not entry:
            continue
        if draft.skill_name(entry["name"]) in draft.skills:
            # This adds nothing, but warns if the two totals differ.
            draft.add_total(entry["name"], _total(entry))
        else:
            _add_entry(entry, draft)


def _unwrapped(text: str) -> str:
    """The text without tabs, and with each word whole that was hyphenated at the end of a line."""
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text).replace("\t", " ")


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _inside(brackets: str) -> str:
    return brackets[1:-1]


def _total(found: re.Match[str]) -> int:
    return int(found["sign"] + found["total"])


def _entry_at(text: str, position: int, rules: RuleSet) -> re.Match[str] | None:
    """A skill and its total. A skill that is not known must have capitals and a sign, to tell it from prose."""
    entry = _ENTRY.match(text, position)
    if not entry or LABEL.search(entry["name"]):
        return None
    if is_skill(entry["name"], rules):
        return entry
    words = entry["name"].split()
    is_title_case = all(word[0].isupper() or word in _LINKING_WORDS for word in words)
    if entry["sign"] and is_title_case and not _is_two_names(words, rules):
        return entry
    return None


def _is_two_names(words: list[str], rules: RuleSet) -> bool:
    """Whether two skills have run together, as in “Move Silently Spot +4”."""
    if "or" in words:
        return False
    return any(is_skill(" ".join(words[cut:]), rules) for cut in range(2, len(words)))


def _skill_name_at(text: str, position: int, rules: RuleSet) -> bool:
    name = _NAME.match(text, position)
    return name is not None and is_skill(name[0].partition("\n")[0], rules)


def _end_of_unreadable_item(text: str, start: int, rules: RuleSet) -> int:
    """The next separator or, if it comes sooner, the next label or known skill outside brackets."""
    item = _ANY_ITEM.match(text, start)
    end = item.end() if item else start + 1
    for capital in re.finditer(r"(?<=\s)[A-Z]", text[start:end]):
        position = start + capital.start()
        in_brackets = text.count("(", start, position) != text.count(")", start, position)
        if in_brackets:
            continue
        entry = _entry_at(text, position, rules)
        if LABEL.match(text, position) or (entry and is_skill(entry["name"], rules)):
            return position
    return end


def _add_entry(entry: re.Match[str], draft: CharacterDraft) -> None:
    """Adds the entry's skill, once for each specialty, with its conditional bonuses."""
    name = _single_spaced(entry["name"])
    specialty = _single_spaced(_inside(entry["specialty"] or ""))
    total = _total(entry)
    if _OPEN_CHOICE.search(f"{name} {specialty}") or " or " in name:
        draft.warn(f"{quoted(entry[0])} leaves the choice to you, so it is left out. Add it on the sheet.")
        return
    if not entry["sign"]:
        draft.warn(f"{quoted(entry[0])} has no sign, and is read as {signed(total)}.")
    if specialty.casefold() == "all" or " or " in specialty:
        draft.warn(f"{quoted(entry[0])} names no one specialty, and is kept under that name.")
    specialties = [part.strip().removeprefix("and ") for part in re.split(r"[,;]", specialty) if part.strip()]
    skills = [f"{name} ({part})" for part in specialties] if specialties else [name]
    conditionals = _conditional_totals(entry, draft)
    for skill in skills:
        draft.add_total(skill, total)
        for conditional in conditionals:
            if conditional.total != total and draft.skill_name(skill) in draft.skills:
                draft.add_conditional(skill, conditional.total - total, conditional.when)


def _conditional_totals(entry: re.Match[str], draft: CharacterDraft) -> list[ConditionalTotal]:
    """The other totals in the entry's asides. Anything else in them is warned of."""
    totals = []
    for aside in re.findall(_BRACKETS, entry["asides"]):
        for part in _BETWEEN_CONDITIONAL_TOTALS.split(_inside(aside)):
            if found := _CONDITIONAL_TOTAL.fullmatch(part):
                totals.append(ConditionalTotal(_total(found), found["when"].strip(" ,") or "as in brackets"))
            else:
                draft.warn_unreadable(f"the note on {_single_spaced(entry['name'])},", part)
    return totals
