"""The powers of a 4e block, in the early layout, the later one with “Attack:” and “Hit:”, or Orcus's words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.older_powers.namesakes import distinct_name
from gmscreen.importers.older_powers.words import (
    CONDITIONS,
    COUNT,
    DICE,
    count_of,
    damage_type,
    save_named,
    tight,
)
from gmscreen.model.powers import Inflicted, Multiattack, Power, PowerSection, Uses
from gmscreen.rules.damage import DamagePart

_MOST_POWERS = 100
_LONGEST = 3_000
_USAGE_WORDS = r"(?i:standard|minor|swift|move|free|at-will|encounter|daily|recharge|refresh|aura|triggered)\b"
_TITLE = re.compile(
    r"[^\w(+]{0,8}(?:[mrcaMRCA][ \t](?=[A-Z]))?(?P<name>[A-Z][\w'’!,/-]{0,24}(?: [\w'’!,/&-]{1,24}){0,6}?"
    r"(?: \([A-Z][\w ]{1,30}\)(?= \())?)"
    r"(?P<usage> ?\([^()]{1,160}\))?(?P<keywords>\s?[✦●•◆♦*].{0,120}?)?"
    rf"(?::?\s(?P<run_in>(?:[A-Z](?:(?!\({_USAGE_WORDS}).){{0,80}})?"
    r"\+\d{1,2} vs.*|(?<=\): ).*)|(?<=\)):)?"
)
_RUN_IN_TRAIT = re.compile(
    r"(?P<name>[A-Z][\w'’-]{1,24}(?: (?:of|the|[A-Z][\w'’-]{1,24})){0,4} [A-Z][\w'’-]{1,24})"
    r"(?:(?<=Aura) (?P<squares>\d{1,2}))?: (?P<text>[A-Z].{15,})"
)
_PART_OF_A_POWER = re.compile(r"\b(?:Attack|Hit|Miss|Effect|Target|Sustain|Failed|Trigger|Requirement)\b")
_USAGE = re.compile(rf"\b{_USAGE_WORDS}")
_FIGURES = re.compile(
    r"\W{0,4}(?:(?:[A-Z][a-z]+ )?\d+ HP|Alignment|Skills|Equipment|Languages|Str|Con|HP|AC|Speed|Initiative|Senses"
    r"|Immune|Resist|Vulnerable|Saving Throws|Action Points|Level \d|XP"
    r"|(?:Standard|Move|Minor|Triggered|Free) Actions$|Traits$)\b"
)
_ATTACK = re.compile(r"([+-]\d{1,2}) vs\.? (AC|Fort(?:itude)?|Ref(?:lex)?|Will)\b(?: ?\([^()]{0,160}\))?")
_OWN_LEVEL = re.compile(r"\bLevel (\d{1,2})\b")
_LEVEL_PLUS = re.compile(r"\b[Ll]evel ?\+ ?(\d{1,2})(?= vs\b)")
# A PDF may give the icon of a power's title at the end of the line before it.
_LONE_ICON = re.compile(r"(?:^|(?<=\.) )[\u2694\U0001f300-\U0001faff]\ufe0f? ?$", re.MULTILINE)
_END_OF_HIT = re.compile(
    r"\b(?:Miss|Effect|Aftereffect|Special|Sustain \w+|(?:First|Second|Each) Failed Sav\w+(?: Throw)?):"
    r"|\bSecondary Attack|(?<=[.;] )(?:If|While|When|On a)\b|, (?:or|if)\b"
)
_TYPED = r"(?P<kind>(?: [a-z]{3,12}(?:,| and)?){0,3}?) damage\b"
_DAMAGE = re.compile(
    rf"[;:,. ]{{0,3}}(?:[^;:.]{{0,60}}?Hit: )?(?:(?i:the target takes) )?"
    rf"(?P<dice>{DICE}|\d{{1,3}})(?:{_TYPED}|(?= ?[(,.]|$))"
)
_MORE_DAMAGE = re.compile(rf",? (?:plus|and|\+) (?P<dice>{DICE}|\d{{1,3}})(?! persistent| ongoing){_TYPED}")
_OTHER_DAMAGE = re.compile(
    rf"(?:, or | \((?:or )?)(?P<dice>{DICE}|\d{{1,3}})(?: [a-z]{{3,12}})??(?: damage)? "
    r"(?P<when>(?:against|vs\.?|if|with|while|when) [^().;]{1,100})"
)
_ONGOING = re.compile(
    rf"\b(?:(?:ongoing|persistent) (?P<dice>\d{{1,3}})|(?P<before>\d{{1,3}}) (?:ongoing|persistent)){_TYPED}"
)
_UNTIL_ESCAPE = re.compile(r" \(?until (?:(?:it|the target) )?escapes?\b| until the gra(?:b|pple) ends")
_ATTACK_PENALTY = re.compile(r"\ba (-\d) penalty to (?:all )?attack(?:s| rolls)(?= until| \(save|\.)")
_SYNONYMS = {"immobile": "immobilized", "controlled": "dominated"}
_CONDITION = rf"(?:{CONDITIONS}|{'|'.join(_SYNONYMS)})"
_GIVEN = re.compile(rf"(?:\b(?:is|are|and|knocked|falls?|becomes?|also|target)|,) ({_CONDITION})\b")
_DURATION = re.compile(
    r"save ends|until the (start|end) of (.{1,60}?) next turn|until the end of the encounter|\.(?: |$)"
)
_HEALS = re.compile(rf"\b(?:regains?|heals?) ({DICE}|\d{{1,3}}) hit points")
_RECHARGE = re.compile(r"\b(?:recharge|refresh):? ?([2-6⚁-⚅])", re.IGNORECASE)
_AREA = re.compile(r"\b(?:burst|blast|arc|wall) \d", re.IGNORECASE)
_RANGED = re.compile(r"\b(?:Ranged|Area|Far|R(?= \d))\b")
_SEVERAL = re.compile(rf"\b(?:makes?|uses?) (?P<list>{COUNT} [^.]{{3,120}})|\buses (?P<name>[^.]{{3,40}}) twice")
_BLOWS = re.compile(rf"\b({COUNT}) ([a-z' -]{{3,40}}?) attacks?\b(?! rolls?)")


class _Entry(NamedTuple):
    name: str
    usage: str
    lines: list[str]


def read_fourth_powers(text: str) -> tuple[list[Power], list[Multiattack]]:
    text = _with_level_added(_LONE_ICON.sub("", text))
    powers: list[Power] = []
    for entry in _entries(text)[:_MOST_POWERS]:
        for power in _powers(entry):
            powers.append(replace(power, name=distinct_name(power, powers)))
    attacks = {power.name.lower(): power.name for power in powers if power.attack is not None}
    multiattacks = []
    kept = []
    for power in powers:
        blows = _blows(power, attacks)
        if len(blows) > 1 and power.uses is None and power.section == "action":
            multiattacks.append(Multiattack(blows, power.name, power.text))
        else:
            kept.append(replace(power, makes=blows[0]) if len(blows) == 1 else power)
    return kept, multiattacks


def _with_level_added(text: str) -> str:
    """Works out an attack that is printed as “Level +6 vs Will”."""
    level = _OWN_LEVEL.search(text)
    if level is None:
        return text
    return _LEVEL_PLUS.sub(lambda found: f"+{int(level[1]) + int(found[1])}", text)


def _entries(text: str) -> list[_Entry]:
    """Each title with the lines under it. A title without a usage is a trait's, and only comes after the figures."""
    entries: list[_Entry] = []
    is_open = False
    is_past_figures = False
    for line in text.split("\n"):
        line = line.strip()[:_LONGEST]
        title = _TITLE.fullmatch(line)
        usage = f"{title['usage'] or ''} {title['keywords'] or ''}".strip() if title else ""
        if _FIGURES.match(line) and not (title and _USAGE.search(usage)):
            is_open = False
            is_past_figures = is_past_figures or bool(re.search(r"\b(?:HP|AC)\b", line))
        elif title and (_USAGE.search(usage) or (is_past_figures and _is_trait_title(title))):
            entries.append(_Entry(title["name"], usage, [title["run_in"] or ""]))
            is_open = True
        elif is_past_figures and (trait := _run_in_trait(line, entries, is_open)):
            entries.append(trait)
            is_open = True
        elif is_open:
            entries[-1].lines.append(line)
    return entries


def _run_in_trait(line: str, entries: list[_Entry], is_open: bool) -> _Entry | None:
    """A trait on one line with its name, as “Keen Nose: It smells…”. Under a power, such a line is a part of it."""
    found = _RUN_IN_TRAIT.fullmatch(line)
    if found is None or _PART_OF_A_POWER.search(found["name"]) or _ATTACK.search(line):
        return None
    if found["squares"]:
        return _Entry(found["name"], f"(aura {found['squares']})", [found["text"]])
    is_among_traits = not entries or (is_open and _section(entries[-1].usage) == "trait")
    return _Entry(found["name"], "", [found["text"]]) if is_among_traits else None


def _is_trait_title(title: re.Match[str]) -> bool:
    words = title["name"].split()
    return not title["run_in"] and all(word[0].isupper() or len(word) <= 4 for word in words) and words[-1][0].isupper()


def _powers(entry: _Entry) -> Iterator[Power]:
    """The entry's power, and one more for a secondary attack."""
    words = names.one_line(" ".join(entry.lines))[:_LONGEST]
    text = f"{entry.usage} {words}".strip()[: limits.TEXT]
    plain = Power(entry.name, text, _section(entry.usage), uses=_uses(entry.usage))
    attacks = list(_ATTACK.finditer(words))
    if not attacks:
        if (healing := _HEALS.search(words)) and plain.section != "trait":
            yield replace(plain, heals=tight(healing[1]))
        elif words or plain.uses:
            yield replace(plain, is_unread=plain.section != "trait" and bool(re.search(rf"{DICE}| vs\b", words)))
        return
    ends = [*(attack.start() for attack in attacks[1:]), len(words)]
    reach = words[: attacks[0].start()]
    first = replace(
        plain, ranged=bool(_RANGED.search(reach)) and "Melee" not in reach, is_area=bool(_AREA.search(reach))
    )
    if first.section == "trait":
        first = replace(first, section="action")
    yield _with_attack(first, attacks[0], words[attacks[0].end() : ends[0]])
    for attack, end in zip(attacks[1:], ends[1:], strict=True):
        secondary = Power(f"{entry.name} (secondary)", words[attack.start() : end], "reaction", ranged=first.ranged)
        yield _with_attack(secondary, attack, words[attack.end() : end])


def _section(usage: str) -> PowerSection:
    if re.search(
        r"\b(?:reaction|interrupt|counter|immediate|opportunity|triggered|free|no action)\b", usage, re.IGNORECASE
    ):
        return "reaction"
    if re.search(r"\((?:minor|swift|move)\b", usage, re.IGNORECASE):
        return "bonus"
    return "action" if _USAGE.search(usage) and "aura" not in usage.lower() else "trait"


def _uses(usage: str) -> Uses | None:
    if found := _RECHARGE.search(usage):
        return Uses("recharge", recharge=int(found[1]) if found[1].isdigit() else ord(found[1]) - ord("⚀") + 1)
    if found := re.search(r"\b(?:(\d)/)?(?:encounter|recharge|refresh)", usage, re.IGNORECASE):
        return Uses("encounter", int(found[1] or 1))
    return Uses("day") if "daily" in usage.lower() else None


def _with_attack(power: Power, attack: re.Match[str], after: str) -> Power:
    hit = _END_OF_HIT.split(after, maxsplit=1)[0]
    damage = tuple(_damage(after))
    return replace(
        power,
        attack=int(attack[1]),
        defence="AC" if attack[2] == "AC" else save_named(attack[2]).title(),
        damage=damage,
        half_on_miss=bool(re.search(r"\bMiss: Half damage", after, re.IGNORECASE)),
        inflicts=tuple(_inflicted(hit)),
        is_unread=not damage and bool(re.search(DICE, after)),
    )


def _damage(after: str) -> Iterator[DamagePart]:
    found = _DAMAGE.match(after)
    if found is None or re.search("persistent|ongoing", found["kind"] or ""):
        return
    kind = damage_type(found["kind"] or "")
    yield DamagePart(tight(found["dice"]), kind)
    end = found.end()
    while more := _MORE_DAMAGE.match(after, end):
        yield DamagePart(tight(more["dice"]), damage_type(more["kind"]))
        end = more.end()
    if other := _OTHER_DAMAGE.match(after, end):
        yield DamagePart(tight(other["dice"]), kind, other["when"].strip(), replaces=True)


def _inflicted(hit: str) -> Iterator[Inflicted]:
    """What the hit leaves. Each lasts as the first duration after it in its sentence says."""
    for found in _GIVEN.finditer(hit):
        condition = _SYNONYMS.get(found[1], found[1])
        left = Inflicted(condition)
        yield left if condition in ("prone", "grabbed", "grappled") else _lasting(left, hit, found.end())
    for found in _ATTACK_PENALTY.finditer(hit):
        yield _lasting(Inflicted(bonus=found[1], covers=("attacks",)), hit, found.end())
    for found in _ONGOING.finditer(hit):
        part = DamagePart(found["dice"] or found["before"], damage_type(found["kind"]))
        if _UNTIL_ESCAPE.match(hit, found.end()):
            yield Inflicted("grabbed", part)
        else:
            yield _lasting(Inflicted(ongoing=part), hit, found.end())


def _lasting(left: Inflicted, hit: str, position: int) -> Inflicted:
    found = _DURATION.search(hit, position)
    if found is None or not found[1]:
        return replace(left, save_ends=bool(found and found[0] == "save ends"))
    is_victims = found[2] in ("its", "their", "his or her") or "target" in found[2]
    if found[1] == "start":
        return replace(left, until="victim-start" if is_victims else "user-start")
    return replace(left, until="victim-end" if is_victims else "user-end")


def _blows(power: Power, attacks: dict[str, str]) -> tuple[str, ...]:
    """The attacks that a power consists of, as in “makes two claw attacks”. Empty unless all of them are known."""
    found = _SEVERAL.search(power.text.lower())
    if found is None or power.attack is not None or power.section == "trait" or not attacks:
        return ()
    counted = [("two", found["name"])] if found["name"] else _BLOWS.findall(found["list"])
    basic = dict.fromkeys(("basic", "melee basic", "basic melee"), next(iter(attacks.values())))
    known = basic | attacks
    if (" or " in found[0] and len(counted) > 1) or any(name not in known for _, name in counted):
        return ()
    return tuple(known[name] for count, name in counted for _ in range(count_of(count)))
