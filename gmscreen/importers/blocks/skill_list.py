"""A list of skills and totals, such as `Hide +8*, Knowledge (arcana, religion) +4, Use Rope +0 (+2 with bindings)`."""

import re

from gmscreen.formatting import signed
from gmscreen.importers.blocks.words import LABEL
from gmscreen.importers.draft import Draft
from gmscreen.importers.reading import quoted
from gmscreen.importers.skill_names import is_skill

_WORD = r"[^\W\d_](?:[^\W\d_]|['’/]|-(?=[^\W\d_])){0,30}+"
_BRACKET = r"[(\[](?:[^()\[\]]|[(\[][^()\[\]]{0,80}[)\]]){0,240}+[)\]]"
_NAME = rf"(?P<name>{_WORD}(?:\s{_WORD}){{0,4}})"
_ENTRY = re.compile(
    rf"{_NAME}\*?\s?(?P<specialty>{_BRACKET})?\*?:?\s?(?P<sign>[-+]?)\s?(?P<total>\d{{1,9}})(?!\d|d\d)"
    rf"[*†‡¹²³]{{0,3}}(?P<asides>(?:\s?{_BRACKET}\*{{0,2}}){{0,3}})"
)
_START = re.compile(_NAME)
_GAP = re.compile(r"[\s,;*]*")
_UNREAD = re.compile(rf"(?:{_BRACKET}|[^,;\n]){{1,200}}")
_NONE = re.compile(r"\s*(?:-(?!\s?\d)|[Nn]one\b)")
_OPEN_CHOICE = re.compile(r"\b(?:any|varies|various|choose|choice|one of)\b", re.IGNORECASE)
_CASE = re.compile(r"\s*([-+])\s?(\d{1,9})\*?\s*(.*)", re.DOTALL)


def begins_list(text: str, draft: Draft) -> bool:
    """False for the prose that the SRD also heads with Skills."""
    text = _mended(text[:400]).lstrip()
    return bool(_NONE.match(text) or _entry(text, 0, draft) or _names_skill(text, 0, draft))


def read_skill_list(text: str, draft: Draft) -> None:
    """`text` may run on past the list, which ends at a label or where skills stop following one another."""
    text = _mended(text)
    if _NONE.match(text):
        return
    at = 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        first, at = at == 0, gap.end()
        if LABEL.match(text, at):
            return
        promised = (first or "," in gap[0]) and "\n\n" not in gap[0]
        entry = _entry(text, at, draft)
        if entry and (promised or is_skill(entry["name"], draft.rules) or not {";", "."} & set(gap[0])):
            _keep(entry, draft)
            at = entry.end()
            continue
        # Feats may follow a semicolon, and one of them is called Endurance.
        if not promised and (";" in gap[0] or not _names_skill(text, at, draft)):
            if not {";", "\n"} & set(gap[0]) and text[at] != ".":
                draft.unread("what follows the skills,", text[at:].partition("\n")[0])
            return
        at = _skip(text, at, draft)


def _mended(text: str) -> str:
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text).replace("\t", " ")


def _entry(text: str, at: int, draft: Draft) -> re.Match[str] | None:
    entry = _ENTRY.match(text, at)
    if not entry or LABEL.search(entry["name"]):
        return None
    if is_skill(entry["name"], draft.rules):
        return entry
    words = entry["name"].split()
    titled = all(word[0].isupper() or word in ("of", "or", "and", "the") for word in words)
    # Without its comma, a skill with no total would lend its name to the next.
    joined = any(is_skill(" ".join(words[cut:]), draft.rules) for cut in range(2, len(words))) and "or" not in words
    return entry if entry["sign"] and titled and not joined else None


def _names_skill(text: str, at: int, draft: Draft) -> bool:
    name = _START.match(text, at)
    return name is not None and is_skill(name[0].partition("\n")[0], draft.rules)


def _skip(text: str, at: int, draft: Draft) -> int:
    """Warns of one item, and gives where the next may start."""
    item = _UNREAD.match(text, at)
    end = item.end() if item else at + 1
    for word in re.finditer(r"(?<=\s)[A-Z]", text[at:end]):
        start = at + word.start()
        entry = _entry(text, start, draft)
        outside = text.count("(", at, start) == text.count(")", at, start)
        if outside and (LABEL.match(text, start) or (entry and is_skill(entry["name"], draft.rules))):
            end = start
            break
    draft.unread("the skill", text[at:end])
    return end


def _keep(entry: re.Match[str], draft: Draft) -> None:
    name, specialty = " ".join(entry["name"].split()), " ".join((entry["specialty"] or "")[1:-1].split())
    total = int(entry["sign"] + entry["total"])
    if _OPEN_CHOICE.search(f"{name} {specialty}") or " or " in name:
        draft.warn(f"{quoted(entry[0])} leaves the choice to you, so it is left out. Add it on the sheet.")
        return
    if not entry["sign"]:
        draft.warn(f"{quoted(entry[0])} has no sign, and is read as {signed(total)}.")
    if specialty.casefold() == "all" or " or " in specialty:
        draft.warn(f"{quoted(entry[0])} names no one specialty, and is kept under that name.")
    specialties = [part.strip().removeprefix("and ") for part in re.split(r"[,;]", specialty) if part.strip()]
    cases = _cases(entry, draft)
    for skill in [f"{name} ({part})" for part in specialties] or [name]:
        draft.total(skill, total)
        for value, when in cases:
            if value != total and draft.skill_name(skill) in draft.skills:
                draft.bonus(skill, value - total, when)


def _cases(entry: re.Match[str], draft: Draft) -> list[tuple[int, str]]:
    """The other totals in brackets, each with when it holds."""
    cases = []
    for aside in re.findall(_BRACKET, entry["asides"]):
        for part in re.split(r"(?:[,;]|\b(?:and|or)\b)(?=\s?[-+]\s?\d)", aside[1:-1]):
            if case := _CASE.fullmatch(part):
                cases.append((int(case[1] + case[2]), case[3].strip(" ,") or "as in brackets"))
            else:
                draft.unread(f"the note on {' '.join(entry['name'].split())},", part)
    return cases


def read_senses(text: str, draft: Draft) -> None:
    """The later layouts print what a creature notices at the top, and may not repeat it under Skills."""
    text = _mended(text)
    for sense in re.finditer(r"\b(?:Perception|Listen|Spot|Insight)(?=:?\s?[-+]\s?\d)", text):
        if entry := _ENTRY.match(text, sense.start()):
            known = draft.skills.get(draft.skill_name(entry["name"]))
            if known is None:
                _keep(entry, draft)
            else:
                draft.total(entry["name"], int(entry["sign"] + entry["total"]))
