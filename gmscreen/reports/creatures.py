"""A scene's creatures and the risk of fighting them, as rows and lines of plain text for the GM's sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gmscreen import names
from gmscreen.advice.remembered import Remembered
from gmscreen.advice.risk.budget import book_measure
from gmscreen.advice.risk.forecast import FIGHTS
from gmscreen.advice.risk.grades import GradedFight, in_a_sentence, sampled
from gmscreen.advice.risk.worst import worst_case
from gmscreen.advice.sources import called
from gmscreen.errors import Refusal
from gmscreen.formatting import count, percent, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.library import Library
from gmscreen.model.powers import Power, Uses
from gmscreen.model.scene import Scene
from gmscreen.rules.damage import DamagePart, DamageTrait

CREATURE_HEADINGS = ("Creature", "Hit points", "Defences", "In a fight")
DROP_HEADINGS = ("PC", "Drops in the fight (sampled)", "If all go for this PC: in 1 turn", "in 2", "in 3")

_fights: Remembered[GradedFight] = Remembered()


def creature_rows(campaign: Campaign, npcs: Sequence[Character]) -> list[list[str]]:
    """A row for each NPC who has numbers for a fight. Numbered copies who are alike share one."""
    alike: dict[tuple[str, ...], list[Character]] = {}
    for npc in npcs:
        cells = (_hit_points(npc), "\n".join(_defences(campaign, npc)), "\n".join(_powers(campaign, npc)))
        if any(cells):
            alike.setdefault((names.unnumbered(npc.name), _remarks(campaign, npc), *cells), []).append(npc)
    return [[f"{called(copies)}\n{remarks}".strip(), *cells] for (_, remarks, *cells), copies in alike.items()]


def _remarks(campaign: Campaign, npc: Character) -> str:
    kind = campaign.kind_of(npc)
    remarks = [f"challenge {kind.particulars.challenge}"] if kind and kind.particulars.challenge else []
    remarks += [word for word, holds in (("ally", npc.ally), ("unseen", npc.unseen), ("away", npc.away)) if holds]
    return ", ".join((*remarks, *([npc.health.life] if npc.fallen else [])))


def _hit_points(npc: Character) -> str:
    most = npc.body.max_hit_points
    if most is None:
        return ""
    return str(most) if npc.body.hit_points == most else f"{npc.body.hit_points} of {most}"


def _defences(campaign: Campaign, npc: Character) -> Iterator[str]:
    numbers = {name: npc.sheet.number(field) for name, field in campaign.rules.defences.items()}
    if figures := ", ".join(f"{name} {number}" for name, number in numbers.items() if number is not None):
        yield figures
    repertoire = campaign.repertoire(npc)
    if traits := ", ".join(_trait(campaign, trait) for trait in repertoire.damage_traits):
        yield traits
    if repertoire.regeneration:
        yield f"regeneration {repertoire.regeneration}"


def _trait(campaign: Campaign, trait: DamageTrait) -> str:
    amount = campaign.rules.amount_of(trait)
    words = (trait.adjustment, trait.type, str(amount or ""), trait.exception and f"unless {trait.exception}")
    return " ".join(filter(None, words))


def _powers(campaign: Campaign, npc: Character) -> Iterator[str]:
    repertoire = campaign.repertoire(npc)
    for routine in repertoire.multiattacks:
        blows = (name if many == 1 else f"{name} ×{many}" for name, many in Counter(routine.powers).items())
        yield f"{routine.name}: {', '.join(blows)}"
    rolled = [power for power in repertoire.powers if power.attack is not None or power.save or power.damage]
    yield from (_power(campaign, power) for power in rolled)
    if repertoire.casting and repertoire.casting.spells:
        dc = "" if repertoire.casting.dc is None else f", DC {repertoire.casting.dc}"
        yield f"Spells{dc}: {', '.join(spell.name for spell in repertoire.casting.spells)}"
    if others := [power.name for power in repertoire.powers if power not in rolled]:
        yield f"Also: {', '.join(others)}"


def _power(campaign: Campaign, power: Power) -> str:
    """Such as “Breath (recharge 5+): dex save DC 12, 5d6 fire, half if saved”."""
    to_hit = save = ""
    if power.attack is not None:
        to_hit = "/".join(map(signed, (power.attack, *power.iteratives)))
        defence = power.defence_among(campaign.rules.defences)
        to_hit += "" if defence == "AC" else f" vs {defence}"
    if power.save:
        save = f"{power.save.kind} save" + ("" if power.save.dc is None else f" DC {power.save.dc}")
    parts = [to_hit, _damage(power.damage), save] if to_hit else [save, _damage(power.damage)]
    parts += [_damage(power.save_damage), *(each.condition for each in power.inflicts)]
    if power.save and power.save.half:
        parts.append("half if saved")
    when = ", ".join(filter(None, ("" if power.section == "action" else power.section, _how_often(power.uses))))
    name = f"{power.name} ({when})" if when else power.name
    return f"{name}: {', '.join(filter(None, parts))}"


def _damage(parts: Sequence[DamagePart]) -> str:
    return " + ".join(f"{part.dice} {part.type}".strip() for part in parts)


def _how_often(uses: Uses | None) -> str:
    if uses is None:
        return ""
    if uses.wait:
        return f"every {uses.wait} rounds"
    return f"recharge {uses.recharge}+" if uses.recharge else f"{uses.count} each {uses.per}"


def sampled_in_full(campaign: Campaign, scene: Scene, library: Library | None) -> GradedFight:
    """The same forecast as Prep shows. It is kept, since a sheet is written again for each preview."""
    return _fights.answer(campaign, scene, lambda: sampled(campaign, scene.id, FIGHTS, library=library), library)


def risk_line(campaign: Campaign, scene: int, fight: GradedFight) -> str:
    spread = fight.forecast.spread
    ganged = fight.forecast.ganged
    rounds = count(max(1, round((spread.rounds + ganged.rounds) / 2)), "round")
    line = (
        f"A fight is {in_a_sentence(fight.word)}. Sampled from {spread.fights:,} fights, the party wins"
        f" {spread.percent(spread.won)} if the enemies spread their blows,"
        f" and {ganged.percent(ganged.won)} if they gang up, in about {rounds}."
    )
    measure = book_measure(campaign, scene)
    return f"{line} By the book, {measure.summary}." if measure else line


def drop_rows(campaign: Campaign, scene: int, fight: GradedFight, library: Library | None) -> list[list[str]]:
    """Each PC's sampled chance to drop, and the exact chance if every enemy goes for that PC."""
    rows = []
    with suppress(Refusal):
        for pc, drops in worst_case(campaign, scene, library):
            shown = fight.forecast.spread.percent
            low, high = sorted(each.drops.get(pc.id, 0) for each in (fight.forecast.spread, fight.forecast.ganged))
            likely = " to ".join(dict.fromkeys((shown(low), shown(high))))
            rows.append([pc.name, likely, *([percent(each) for each in drops] or ["", "", ""])])
    return rows
