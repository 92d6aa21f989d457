"""A creature's spellcasting: its DC and attack bonus, its slots, and the spells that it knows."""

import re
from collections.abc import Iterator, Sequence

from gmscreen import limits
from gmscreen.importers.fifth_powers.wording import ABILITY, plain
from gmscreen.model.powers import Casting, KnownSpell, Power, Uses

SPELL_LIST = re.compile(
    r"(?:\bcantrips?(?: ?\([^()]{0,20}\))?|\bat[- ]will|\b(?P<count>\d) ?/ ?(?P<per>day|(?:short |long )?rest)"
    r"(?P<each> each)?"
    r"|\b(?:\d\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[- ]level(?: ?\((?P<slots>\d)[^()]{0,20}slots?\))?) ?:",
    re.IGNORECASE,
)
_DC = re.compile(r"spell save DC (\d{1,2})\b", re.IGNORECASE)
_ATTACK = re.compile(r"([-+]\d{1,2}) to hit with spell|spell attack (?:bonus|modifier) (?:is )?([-+]\d{1,2})", re.I)
_ABILITY = re.compile(rf"ability is ({ABILITY})\b|\b({ABILITY}) as (?:the|its|their) spell-?casting", re.IGNORECASE)
_CASTER_LEVEL = re.compile(r"(\d{1,2})(?:st|nd|rd|th)[- ]level spellcaster", re.IGNORECASE)
_CAST_AT = re.compile(r"level (\d) version|(\d)(?:st|nd|rd|th)[- ]level", re.IGNORECASE)
_LIST_END = re.compile(r"\n|\.(?: |$)| The [a-z]")
_SMALL_WORDS = frozenset({"of", "and", "with", "from", "the", "to", "or", "without", "into", "on", "via"})


def read_casting(powers: Sequence[Power]) -> Casting | None:
    """Where there are two kinds of spellcasting, the figures are those of the one with slots."""
    texts = [plain(power.text) for power in powers if "cast" in power.text or "spellcasting" in power.name.lower()]
    texts = [text for text in texts if _DC.search(text) or SPELL_LIST.search(text) or _ABILITY.search(text)]
    if not texts:
        return None
    whole = "\n".join(sorted(texts, key=lambda text: ("slot" not in text, not SPELL_LIST.search(text))))
    slots: dict[int, int] = {}
    spells: dict[str, KnownSpell] = {}
    for text in texts:
        labels = list(SPELL_LIST.finditer(text))
        for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=False):
            if label["slots"]:
                slots[int(label["level"])] = int(label["slots"])
            for spell in _spells(label, text[label.end() : end]):
                spells.setdefault(spell.name, spell)
    dc = _first(_DC, whole)
    attack = _first(_ATTACK, whole)
    return Casting(
        dc=int(dc) if dc else None,
        attack=int(attack) if attack else None,
        ability=_first(_ABILITY, whole)[:3].lower(),
        caster_level=int(_first(_CASTER_LEVEL, whole) or 0),
        slots=tuple(slots.get(level, 0) for level in range(1, max(slots, default=0) + 1)),
        spells=tuple(spells.values()),
    )


def spell_title(name: str) -> str:
    """A spell's name with the capitals of a title."""
    words = name.lower().replace("’", "'").split()
    titled = " ".join(word if place and word in _SMALL_WORDS else word.capitalize() for place, word in enumerate(words))
    return re.sub(r"/[a-z]", lambda letter: letter[0].upper(), titled)[: limits.NAME]


def _first(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return next(filter(None, found.groups())) if found else ""


def _spells(label: re.Match[str], listed: str) -> Iterator[KnownSpell]:
    entries = re.findall(r"([^,()]+)(\([^()]*\))?", _LIST_END.split(listed.strip())[0])
    named = [(spell_title(name.strip(" •-†")), remark) for name, remark in entries if name.strip(" •-†")]
    uses = None
    if label["count"]:
        is_daily = label["per"].lower() in ("day", "long rest")
        shared = "" if label["each"] or len(named) == 1 else f"{label[0].rstrip(' :')} spells"
        uses = Uses("day" if is_daily else "rest", int(label["count"]), shared=shared)
    for name, remark in named:
        level = label["level"] or _first(_CAST_AT, remark)
        yield KnownSpell(name, uses, int(level) if level else None, takes_slot=bool(label["level"]))
