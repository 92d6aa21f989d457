"""What a 3.5 or Pathfinder creature withstands: damage reduction, resistances, immunities and regeneration."""

import re
from collections.abc import Iterator

from gmscreen import names
from gmscreen.importers.older_powers.words import CONDITIONS_BY_CAUSE, DAMAGE_TYPES
from gmscreen.model.powers import Repertoire
from gmscreen.prose.armor import touch_ac
from gmscreen.rules.damage import WEAPON_DAMAGE, DamageTrait

_ENERGY = r"(?:acid|cold|electricity|fire|sonics?|force)"
_BYPASS = r"(?:cold iron|[a-z]{3,12}|\+\d)"
_REDUCTION = re.compile(
    rf"\b(?:DR|[Dd]amage [Rr]eduction):? (\d{{1,3}}) ?/ ?({_BYPASS}(?: (?:and|or) {_BYPASS}){{0,2}}|[-—])"
)
_JOIN = r"(?:,? and |, )"
_RESISTANCES = re.compile(
    rf"\b(?i:resist(?:ances?)?(?: to)?):? ((?:{_ENERGY}(?: \d{{1,3}})?{_JOIN}){{0,6}}{_ENERGY} \d{{1,3}})"
)
_OLD_RESISTANCE = re.compile(rf"\b({_ENERGY}) resistance (\d{{1,3}})", re.IGNORECASE)
_IMMUNITIES = re.compile(r"\b(?:[Ii]mmun(?:ity|ities|e) to|Immune:?) ([^;.\n]{1,200})")
_OLD_IMMUNITY = re.compile(rf"\b({_ENERGY}|poison) immunity\b", re.IGNORECASE)
_END_OF_LIST = re.compile(r"\b(?:resist|vulnerab|weakness|SR\b|protection|damage red|regenerat|fast heal)|\(", re.I)
_VULNERABILITIES = re.compile(
    rf"\bvulnerab(?:le|ility) to ({_ENERGY}(?:{_JOIN}{_ENERGY}){{0,3}})|\b({_ENERGY}) vulnerability", re.IGNORECASE
)
_HEALING = re.compile(r"\b(regeneration|fast healing) (\d{1,3})\b(?: \(([^()]{1,80})\))?", re.IGNORECASE)
_STOPS_REGENERATION = re.compile(
    r"\bRegeneration \((?:Ex|Su)\):?\s([^.]{0,200}\b(?:(?:normal|lethal) damage|takes damage from)[^.]{0,200})"
)
_KIND_OF_WEAPON = r"(?:silver|good|evil|lawful|chaotic|cold iron|adamantine)"
_LETHAL_WEAPON = re.compile(rf"\b({_KIND_OF_WEAPON})(?:ed|-aligned)?(?: ({_KIND_OF_WEAPON})(?:ed|-aligned)?)?\b")
_PROSE = re.compile(r"\((?:Ex|Su|Sp)\)|^(?:Combat|COMBAT|SPECIAL ABILITIES)$|\bLevel Adjustment\b", re.MULTILINE)
_MINDLESS_BODY = ("poison", "sleep", "paralysis", "stunning", "disease")
_IMMUNITIES_BY_TYPE = {
    "undead": (*_MINDLESS_BODY, "charm", "fear"),
    "construct": (*_MINDLESS_BODY, "charm", "fear"),
    "plant": ("poison", "sleep", "paralysis", "stunning", "charm", "fear"),
    "ooze": ("poison", "sleep", "paralysis", "stunning"),
    "elemental": ("poison", "sleep", "paralysis", "stunning"),
}


def read_qualities(text: str) -> Repertoire:
    """Only the figures at the top are searched, since the prose may speak of what it grants to others."""
    prose = _PROSE.search(text)
    head = text[: prose.start()] if prose else text
    line = names.one_line(head)
    immunities = list(dict.fromkeys(_immunities(head)))
    traits = [
        *_resistances(line),
        *(DamageTrait("immune", word) for word in immunities if re.fullmatch(DAMAGE_TYPES, word)),
        *_vulnerabilities(line),
    ]
    healing = max(_HEALING.finditer(line), key=_is_regeneration, default=None)
    return Repertoire(
        damage_traits=tuple(dict.fromkeys(traits)),
        immune_to=tuple(dict.fromkeys(each for word in immunities for each in CONDITIONS_BY_CAUSE.get(word, ()))),
        evasion=bool(re.search(r"\bevasion\b", line, re.IGNORECASE)),
        regeneration=int(healing[2]) if healing else 0,
        regeneration_stopped_by=_stoppers(healing, text) if healing else (),
        regenerates_nonlethal=bool(healing and _is_regeneration(healing)),
        touch_ac=touch_ac(text),
    )


def _energies(words: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(rf"\b{_ENERGY}\b(?! iron)", words.lower())]


def _resistances(line: str) -> Iterator[DamageTrait]:
    if found := _REDUCTION.search(line):
        exception = {"-": "", "—": "", "magic": "magical"}.get(found[2], found[2])
        yield DamageTrait("resist", WEAPON_DAMAGE, int(found[1]), exception)
    for listed in _RESISTANCES.findall(line):
        # In “cold and fire 10” one number serves both.
        for words, amount in re.findall(r"(\D+)(\d+)", listed):
            yield from (DamageTrait("resist", energy, int(amount)) for energy in _energies(words))
    for energy, amount in _OLD_RESISTANCE.findall(line):
        yield DamageTrait("resist", _energies(energy)[0], int(amount))


def _immunities(head: str) -> Iterator[str]:
    for listed in _IMMUNITIES.findall(head):
        for item in re.split(r",|\band\b", _END_OF_LIST.split(listed)[0].lower()):
            yield re.sub(r"^(?:magical |magic )|(?: effects?| damage)$|(?<=sonic)s$", "", item.strip())
    yield from (word.lower() for word in _OLD_IMMUNITY.findall(head))
    for kind, immunities in _IMMUNITIES_BY_TYPE.items():
        if f"{kind} traits" in head.lower():
            yield from immunities


def _vulnerabilities(line: str) -> Iterator[DamageTrait]:
    for found in _VULNERABILITIES.finditer(line):
        yield from (DamageTrait("vulnerable", energy) for energy in _energies(found[1] or found[2]))


def _is_regeneration(healing: re.Match[str]) -> bool:
    return healing[1].lower() == "regeneration"


def _stoppers(healing: re.Match[str], text: str) -> tuple[str, ...]:
    """The energies and the kinds of weapon that deal normal damage in spite of regeneration."""
    if not _is_regeneration(healing):
        return ()
    described = _STOPS_REGENERATION.search(text)
    words = (healing[3] or (described[1] if described else "")).lower()
    weapons = (" and ".join(filter(None, kinds)) for kinds in _LETHAL_WEAPON.findall(words))
    return tuple(dict.fromkeys((*_energies(words), *weapons)))
