"""The figures that a fight needs from a block: hit points, armor class, initiative, saves and level."""

import re

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.reading import quoted

_AMOUNT = r"\d{1,3},\d{3}(?!\d)|\d{1,9}"
_BONUS = r"[-+]\s?\d{1,9}|0(?!\d)"
_AFTER_LABEL = r"\s?:?\s{0,2}"
# “(45 hp)” after the Hit Dice, or “hp 45”.
_HIT_POINTS = re.compile(
    rf"\((?P<bracketed>{_AMOUNT})\s?(?:hp|HP|hit\spoints)\b"
    rf"|(?<![a-z])(?:hp|HP|Hp|Hit\s[Pp]oints|HIT\sPOINTS){_AFTER_LABEL}(?P<labelled>{_AMOUNT})(?!\d|d\d)"
)
# “34 HP” alone, or “Alpha 68 HP” for one of several strengths, as a short 4e block has it.
NUMBER_AND_HP = re.compile(r"(?:^|(?<=[.;] ))(?:(?P<variant>[A-Z][a-z]{2,20}) )?(?P<number>\d{1,4}) HP\b", re.MULTILINE)
# “vs. AC” belongs to an attack.
_ARMOR = re.compile(
    rf"(?<![A-Z])(?<!vs\s)(?<!vs\.\s)(?:AC|Armou?r\s[Cc]lass|ARMOU?R\sCLASS){_AFTER_LABEL}(-?\d{{1,9}})(?!\d|d\d)"
)
_INITIATIVE = re.compile(rf"(?<![a-z])(?<!Improved\s)(?:Init(?:iative)?|INIT(?:IATIVE)?){_AFTER_LABEL}({_BONUS})")
_SAVE_LABELS = {"fortitude": "Fort(?:itude)?", "reflex": "Ref(?:lex)?", "will": "Will"}
_BONUSES = {save: re.compile(rf"\b{label}:?\s?({_BONUS})") for save, label in _SAVE_LABELS.items()}
_DEFENCES = {
    save: re.compile(rf"(?<!vs\s)(?<!vs\.\s)\b{label}:?\s?(\d{{1,9}})(?!\d|d\d)")
    for save, label in _SAVE_LABELS.items()
}
# A 4e elite or solo has one bonus for all its saves. “Saving Throws +2 against fear” is not that.
_SAVE_BONUS = re.compile(r"\bSaving\sThrows:?\s?(\+\d{1,2})(?!\d|\s(?:against|vs)\b)")
_SURGES = re.compile(r"\bSurges(?:\s[Pp]er\s[Dd]ay|/[Dd]ay)?:?\s?(\d{1,9})")
_LEVEL = re.compile(r"\bLevel\s(\d{1,2})\b")
# “hp 30 (4 HD)”, or else dice to add up, as in “Hit Dice: 4d8+8 plus 2d10” and “hp 30 (4d8+12)”.
_HIT_DICE = re.compile(
    r"\bhp\s[\d,]{1,9}(?:\seach)?\s\((?P<count>\d{1,3})\sHD\b"
    rf"|(?:(?:Hit\sDice|HIT\sDICE|\bHD){_AFTER_LABEL}|\bhp\s[\d,]{{1,9}}(?:\seach)?\s(?=\())"
    r"(?P<dice>\(?\d{1,3}d\d(?:[-+,()\s\d]|d(?=\d)|plus){0,80})"
)
# An attack on a defence, or a power's usage.
_FOURTH_EDITION_POWER = re.compile(r"[-+]\d{1,2}\svs\.?\s(?:AC|Fort|Ref|Will)|\b(?i:standard)[,;]\s(?i:at-will)")
_MINION = re.compile(r"\bLevel\s\d{1,2}\s(?:Minion|Mook)\b")
# A row of boxes to tick off, parted where the creature is bloodied.
_BOXES = re.compile(r"^[^\w\n☐□]{0,8}([☐□][☐□ ]{0,600}/ ?[☐□][☐□ ]{0,600})$", re.MULTILINE)


def has_fourth_edition_defences(body: str) -> bool:
    """Whether a block without 4e's title line shows its edition by three unsigned defences and by its powers."""
    return all(pattern.search(body) for pattern in _DEFENCES.values()) and bool(_FOURTH_EDITION_POWER.search(body))


def boxed_hit_points(text: str) -> int | None:
    """The number of boxes in a row. There may be a row for each copy of the creature, and then all must agree."""
    counts = {row.count("☐") + row.count("□") for row in _BOXES.findall(text)}
    return counts.pop() if len(counts) == 1 else None


def has_hit_points(body: str) -> bool:
    return bool(_HIT_POINTS.search(body) or _BOXES.search(body))


def listed_level(name: str, text: str) -> str:
    """The level and role that a list of opponents gives it, as in “Apefolk infantry (Level 2 Mook)”, or nothing."""
    words = r"[- ]".join(rf"{re.escape(word)}(?:e?[ds])?" for word in re.split(r"[- ]", name))
    found: list[str] = re.findall(rf"\b{words} \((Level\s\d{{1,2}}\b[A-Za-z ]{{0,30}})", text, re.IGNORECASE)
    return found[-1].strip() if name and found else ""


def is_minion(text: str) -> bool:
    return bool(_MINION.search(text))


def read_figures(body: str, is_fourth_edition: bool, draft: CharacterDraft) -> None:
    """Put a block's combat figures on the draft.

    Only the first of each counts: later ones are a rage's or a mount's.
    """
    if found := _HIT_POINTS.search(body):
        draft.set_number("hp", _number(found["bracketed"] or found["labelled"]))
    elif boxes := boxed_hit_points(body):
        draft.set_number("hp", boxes)
    elif is_fourth_edition and (found := NUMBER_AND_HP.search(body)):
        draft.set_number("hp", int(found["number"]))
    elif is_fourth_edition and is_minion(body):
        draft.set_number("hp", 1)
    _read_first(_ARMOR, "armor", body, draft)
    _read_first(_INITIATIVE, "initiative", body, draft)
    # A 4e companion has no monster's role to be known by.
    if is_fourth_edition or re.search(r"\bBloodied:?\s\d", body):
        _read_first(_LEVEL, "level", body, draft)
        _read_first(_SURGES, "surges", body, draft)
        _read_defences(body, draft)
        if len(draft.rules.saves) == 1 and (found := _SAVE_BONUS.search(body)):
            draft.add_total(draft.rules.saves[0], int(found[1]))
    else:
        _read_hit_dice(body, draft)
        _read_saves(body, draft)


def _number(text: str) -> int:
    return int(re.sub(r"[\s,]", "", text))


def _read_first(pattern: re.Pattern[str], field: str, body: str, draft: CharacterDraft) -> None:
    if found := pattern.search(body):
        draft.set_number(field, _number(found[1]))


def _read_defences(body: str, draft: CharacterDraft) -> None:
    for save, pattern in _DEFENCES.items():
        if found := pattern.search(body):
            draft.set_save(save, _number(found[1]), is_defence=True)


def _read_saves(body: str, draft: CharacterDraft) -> None:
    for save, pattern in _BONUSES.items():
        if found := pattern.search(body):
            draft.set_save(save, _number(found[1]))
        elif unsigned := _DEFENCES[save].search(body):
            draft.warn(f"{quoted(unsigned[0])} could be a bonus or a defence, so it is left out.")


def _read_hit_dice(body: str, draft: CharacterDraft) -> None:
    found = _HIT_DICE.search(body)
    if found is None:
        return
    counts = [found["count"]] if found["count"] else re.findall(r"(\d+)d\d", found["dice"])
    draft.set_number("level", sum(map(int, counts)))
