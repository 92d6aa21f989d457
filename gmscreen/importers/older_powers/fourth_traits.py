"""The Immune, Resist, Vulnerable and Regeneration lines of a 4e block."""

import re
from collections.abc import Iterator

from gmscreen import limits
from gmscreen.importers.older_powers.words import CONDITIONS, CONDITIONS_BY_CAUSE, DAMAGE_TYPES
from gmscreen.importers.reading import quoted
from gmscreen.model.powers import Power, Repertoire
from gmscreen.rules.damage import ALL_DAMAGE, Adjustment, DamageTrait

_LABELS: dict[str, Adjustment] = {"Immune": "immune", "Resist": "resist", "Vulnerable": "vulnerable"}
_SHORT_LABELS = {"Immunity": "Immune", "Resistance": "Resist", "Vulnerability": "Vulnerable"}
_LONG_LABEL = re.compile(rf"\b({'|'.join(_SHORT_LABELS)}) to:")
_CLIPPED_LABEL = re.compile(r"\bVuln\b\.?")
# A short block parts its figures with full stops. In a power, what follows a full stop is about the target.
_FIGURES = re.compile(r"^(?:Spd|Speed|Immune|Resist|Vulnerable)\b.*|\bAC \d{1,2}, Fort \d.*", re.MULTILINE)
_INCORPOREAL = re.compile(r"\bHP \((incorporeal|insubstantial)\)", re.IGNORECASE)
_LINE = re.compile(
    r"(?:^|(?<=[;,] ))(Immune|Resist|Vulnerable):? ?((?:(?!Immune|Resist|Vulnerable)[^\n;]){1,200})", re.MULTILINE
)
_TRAIT = re.compile(rf"(?:(\d{{1,3}}) )?({DAMAGE_TYPES}|{ALL_DAMAGE})(?: damage)?(?: (\d{{1,3}}))?")
_REGENERATION = re.compile(
    r"\bRegeneration:? (\d{1,3})\b([^\n]{0,200})"
    r"|^Regeneration\b[^\n]{0,30}\n[^\n]{0,60}regains (\d{1,3}) hit([^\n]{0,300})",
    re.MULTILINE,
)


def read_fourth_traits(text: str, warnings: list[str]) -> Repertoire:
    """Its powers are reminders, in the stat block, of the resistances and weaknesses that the GM must apply."""
    unread: list[str] = []
    traits: list[DamageTrait] = []
    immune_to: list[str] = []
    for label, listed in _LINE.findall(_in_usual_form(text)):
        items = [item.strip(" .") for item in listed.lower().split(",") if item.strip(" .")]
        if label == "Immune":
            traits += [DamageTrait("immune", item) for item in items if re.fullmatch(DAMAGE_TYPES, item)]
            immune_to += [each for item in items for each in CONDITIONS_BY_CAUSE.get(item, ())]
            immune_to += [item for item in items if re.fullmatch(CONDITIONS, item)]
        else:
            traits += _with_amounts(label, items, warnings, unread)
    for quality in _INCORPOREAL.findall(text):
        warnings.append(f"{quoted(quality)} is not applied. See the block's text.")
        unread.append(quality.capitalize())
    healing = _REGENERATION.search(text)
    stoppers = re.findall(rf"\b(?:{DAMAGE_TYPES})\b", healing[2] or healing[4] or "") if healing else []
    reminders = {each[: limits.NAME].strip(): f"{each}. Apply it by hand." for each in unread}
    return Repertoire(
        powers=tuple(Power(name, told, "trait") for name, told in reminders.items()),
        damage_traits=tuple(dict.fromkeys(traits)),
        immune_to=tuple(dict.fromkeys(immune_to)),
        regeneration=int(healing[1] or healing[3]) if healing else 0,
        regeneration_stopped_by=tuple(dict.fromkeys(stoppers)),
    )


def _in_usual_form(text: str) -> str:
    """The block with each label spelt one way, and with semicolons between its figures."""
    text = _LONG_LABEL.sub(lambda found: f"{_SHORT_LABELS[found[1]]}:", _CLIPPED_LABEL.sub("Vulnerable", text))
    return _FIGURES.sub(lambda found: found[0].replace(". ", "; "), text)


def _with_amounts(label: str, items: list[str], warnings: list[str], unread: list[str]) -> Iterator[DamageTrait]:
    """In “necrotic, poison 15” one number serves both."""
    waiting: list[str] = []
    for item in items:
        found = _TRAIT.fullmatch(item)
        if found is None:
            warnings.append(f"{label} {quoted(item)} is not applied. See the block's text.")
            unread.append(re.sub(r"\bac\b", "AC", f"{label} {item}"))
            continue
        waiting.append(found[2])
        if amount := found[1] or found[3]:
            yield from (DamageTrait(_LABELS[label], kind, int(amount)) for kind in waiting)
            waiting = []
    warnings += [f"{label} {quoted(kind)} has no number, so it is not applied." for kind in waiting]
