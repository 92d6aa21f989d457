"""One action or trait of a creature: its uses, its attack or save, and what follows from them."""

import re

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.importers.fifth_powers.damage import TERM, read_damage, read_extra_damage
from gmscreen.importers.fifth_powers.effects import read_effects
from gmscreen.importers.fifth_powers.saves import SAVE, read_save
from gmscreen.importers.fifth_powers.wording import DICE, compact, plain, sentences
from gmscreen.model.powers import Power, PowerSection, Uses

ATTACK = re.compile(
    r"(?=[-+mr])(?:\b(?P<reach>melee or ranged|melee|ranged)(?: weapon| spell| magic)? attack(?: roll)? ?[:.,]? ?"
    r"(?P<bonus>[-+] ?\d{1,2}|\d{1,2}(?= to hit))(?![\dd])(?! ?(?:\+|plus))|(?P<bare>[-+]\d{1,2}) to hit(?! with))",
    re.IGNORECASE,
)
AREA = re.compile(
    r"\b(?:each|every|all|any) (?:[\w-]+ )?(?:creature|enem|target|humanoid|one of)|\bcreatures\b"
    r"|\bfoot[- ](?:cone|line|cube|radius|emanation|sphere|square)|\b(?:up to \w+|other) targets",
    re.IGNORECASE,
)
_HIT = re.compile(r"\bHit ?[:.] ?|\b[Oo]n a hit[,:]? ?|\bhit: ?")
_REMARK = re.compile(r" ?\(([^()]*)\)")
_RECHARGE = re.compile(r"recharges? (?:on (?:a )?)?([1-6])\b", re.IGNORECASE)
_REST = re.compile(r"recharges? (?:after|on|with) an? (short|long)|(\d{1,2}) ?/ ?(short|long|rest)", re.IGNORECASE)
_PER_DAY = re.compile(r"(\d{1,2}) ?(?:/|per|a) ?(day|encounter)", re.IGNORECASE)
_COST = re.compile(r"(?:costs? )?(\d) actions?", re.IGNORECASE)
_HEALS = re.compile(rf"\bregains (?:\d+ \(({DICE})\)|({DICE})) hit points", re.IGNORECASE)
_HAS_ROLL = re.compile(
    r"\battack(?: roll)?: |\bto hit,|\bDC ?\d+ [\w ]{1,30} saving throw|saving throw: ", re.IGNORECASE
)
_GARBLED_DICE = re.compile(r"\d \([^()]{1,20}\) (?:\w+ )?damage")
_SENTENCES_TO_SAVE = 3  # A later save, such as that of a swallower, is not part of the hit.


def read_power(section: PowerSection, title: str, text: str) -> Power:
    """`title` is the name as printed, with any “(Recharge 5–6)”."""
    words = plain(text[: limits.TEXT])
    power = _titled(section, title, text.strip()[: limits.TEXT])
    # Most paragraphs lack one or both, and are spared the search.
    lowered = words.lower()
    save = SAVE.search(words) if " sav" in lowered else None
    attack = ATTACK.search(words) if "attack" in lowered or "to hit" in lowered else None
    if attack and not (save and save.start() < attack.start()) and (attack["reach"] or _HIT.search(words)):
        power = _with_attack(power, words, attack)
    elif save and "spell save" not in words[: save.start()]:
        read = read_save(words, save)
        is_area = bool(AREA.search(re.split(r"Failure:|(?<=\.) ", words[save.end() :])[0] + words[: save.start()]))
        power = replace(power, save=read.save, damage=read.damage, inflicts=read.inflicts, is_area=is_area)
    elif section != "trait" and (heals := _HEALS.search(words)) and not re.search(r"\bif\b", words, re.IGNORECASE):
        power = replace(power, heals=compact(heals[1] or heals[2]))
    elif ("attack" in lowered or "to hit" in lowered or "saving" in lowered) and _HAS_ROLL.search(words):
        return replace(power, is_unread=True)
    is_bare_save = power.save is not None and power.attack is None and not power.damage and not power.inflicts
    return replace(power, is_unread=True) if is_bare_save and has_other_damage(power, words) else power


def is_partly_read(power: Power) -> bool:
    """Whether the GM should be told that the power has more in its text than using it does."""
    is_rolled = power.attack is not None or power.save is not None
    return power.is_unread or (is_rolled and has_other_damage(power, plain(power.text)))


def has_other_damage(power: Power, words: str) -> bool:
    """Whether the text has dice of damage that the power does not deal."""
    parts = [*power.damage, *power.save_damage, *(each.ongoing for each in power.inflicts if each.ongoing)]
    dealt = {part.dice for part in parts}
    written = {compact(term["rolled"] or term["bare"]) for term in TERM.finditer(words)}
    return any("d" in dice for dice in written - dealt) or bool(_GARBLED_DICE.search(TERM.sub("", words)))


def _titled(section: PowerSection, title: str, text: str) -> Power:
    name = " ".join(title.replace("*", "").replace("’", "'").split()).strip(" .:_")
    uses = None
    cost = 1
    for remark in _REMARK.finditer(name):
        remark_uses = _uses(remark[1])
        remark_cost = _COST.fullmatch(remark[1])
        if remark_uses or remark_cost:
            name = name.replace(remark[0], "")
        uses = uses or remark_uses
        cost = int(remark_cost[1]) if remark_cost else cost
    return Power(name[: limits.NAME].strip(), text, section, uses=uses, cost=cost)


def _uses(remark: str) -> Uses | None:
    if recharge := _RECHARGE.search(remark):
        return Uses("recharge", recharge=int(recharge[1]))
    if rest := _REST.search(remark):
        return Uses("day" if (rest[1] or rest[3]).lower() == "long" else "rest", int(rest[2] or 1))
    if daily := _PER_DAY.search(remark):
        return Uses("day" if daily[2].lower() == "day" else "encounter", int(daily[1]))
    return None


def _with_attack(power: Power, words: str, attack: re.Match[str]) -> Power:
    ranged = attack["reach"].lower() == "ranged" if attack["reach"] else "reach" not in words and "range" in words
    power = replace(power, attack=int(compact(attack["bonus"] or attack["bare"])), ranged=ranged)
    hit = _HIT.search(words, attack.end())
    start = hit or TERM.search(words, attack.end())
    if not start:
        return replace(power, is_unread=True)
    after = words[hit.end() if hit else start.start() :]
    clauses = sentences(after)
    save = SAVE.search(after) if " sav" in after.lower() else None
    if save and len(sentences(after[: save.start()])) > _SENTENCES_TO_SAVE:
        save = None
    before = sentences(after[: save.start()]) if save else clauses
    first = re.sub(r"^(?:the target|it) takes ", "", before[0], flags=re.IGNORECASE) if before else ""
    damage = read_damage(first) if TERM.match(first) else ()
    if not damage and first[:1].isdigit():
        return replace(power, is_unread=True)
    if damage:
        damage += tuple(part for clause in before[1:] for part in read_extra_damage(clause))
    elif term := re.search(r"takes? (?=\d)", first):
        damage = read_damage(first) if not re.search(r"\bif\b|at the", first[: term.start()], re.IGNORECASE) else ()
    on_hit = read_effects(before[:3])
    if not save:
        return replace(power, damage=damage, inflicts=on_hit)
    read = read_save(after, save)
    if on_hit and not read.damage and not read.inflicts:
        return replace(power, damage=damage, inflicts=on_hit)
    return replace(power, damage=damage, save=read.save, save_damage=read.damage, inflicts=read.inflicts)
