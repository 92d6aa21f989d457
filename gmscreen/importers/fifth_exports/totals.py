"""A fifth-edition character whose totals have been worked out, and how it goes onto a sheet of any rule set."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import names
from gmscreen.features.fight.aiming import rough_damage
from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.fifth_exports.weapons import Weapon
from gmscreen.importers.plain_block import write_block
from gmscreen.model.powers import Multiattack, Repertoire
from gmscreen.rules.kin import nearest, own
from gmscreen.rules.sheet import ABILITIES, Sheet, Training

ABILITY_NAMES = dict(
    zip(ABILITIES, ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"), strict=True)
)
TOO_HEAVY = 10  # the feet of speed that armor costs a wearer who lacks its Strength
_MOST_EXTRA_ATTACKS = 3
_RANKS_BY_MULTIPLIER = {0.5: "Half", 1.0: "Proficient", 2.0: "Expertise"}
_OLDER_SAVES = {"con": "fortitude", "dex": "reflex", "wis": "will"}


class SkillKey(NamedTuple):
    name: str
    ability: str
    foundry_code: str
    beyond_id: int


SKILLS = (
    SkillKey("Acrobatics", "dex", "acr", 3),
    SkillKey("Animal Handling", "wis", "ani", 11),
    SkillKey("Arcana", "int", "arc", 6),
    SkillKey("Athletics", "str", "ath", 2),
    SkillKey("Deception", "cha", "dec", 16),
    SkillKey("History", "int", "his", 7),
    SkillKey("Insight", "wis", "ins", 12),
    SkillKey("Intimidation", "cha", "itm", 17),
    SkillKey("Investigation", "int", "inv", 8),
    SkillKey("Medicine", "wis", "med", 13),
    SkillKey("Nature", "int", "nat", 9),
    SkillKey("Perception", "wis", "prc", 14),
    SkillKey("Performance", "cha", "prf", 18),
    SkillKey("Persuasion", "cha", "per", 19),
    SkillKey("Religion", "int", "rel", 10),
    SkillKey("Sleight of Hand", "dex", "slt", 4),
    SkillKey("Stealth", "dex", "ste", 5),
    SkillKey("Survival", "wis", "sur", 15),
)


class ExportTotal(NamedTuple):
    """One skill or save."""

    bonus: int
    multiplier: float  # of the proficiency bonus
    passive: int = 0  # what the passive score has beyond 10 and the bonus


@dataclass
class Totals:
    """A figure of None could not be worked out for certain."""

    level: int
    scores: dict[str, int]
    skills: dict[str, ExportTotal] = field(default_factory=dict)
    saves: dict[str, ExportTotal] = field(default_factory=dict)  # by ability
    hit_points: int | None = None
    armor: int | None = None
    initiative: int | None = None
    speed: int | None = None
    size: str | None = None
    reliable: bool = False
    attacks: list[Weapon] = field(default_factory=list)
    repertoire: Repertoire = field(default_factory=Repertoire)  # A PC's weapons are in `attacks` instead.
    added_proficiency: int = 0
    extra_attacks: int = 0

    @property
    def proficiency(self) -> int:
        return (max(self.level, 1) + 7) // 4 + self.added_proficiency

    def modifier(self, ability: str) -> int:
        return (self.scores.get(ability, 10) - 10) // 2


def fill(draft: CharacterDraft, totals: Totals) -> None:
    """Puts the totals on the draft, in the way that its rule set keeps them."""
    for ability, score in totals.scores.items():
        draft.set_score(ability, score)
    draft.warn_of_missing_scores()
    _fill_figures(draft, totals)
    draft.saves.update({ability: total.bonus for ability, total in totals.saves.items()})
    if set(_RANKS_BY_MULTIPLIER.values()).issubset(draft.rules.rank_names):
        _fill_ranks(draft, totals)
    else:
        _fill_nearest_skills(draft, totals)
        _fill_older_saves(draft, totals)
    draft.gives.add("skills")
    carried = list(dict.fromkeys(totals.attacks))  # Three daggers are one attack.
    write_block(draft, [weapon.line for weapon in carried])
    _fill_repertoire(draft, totals.repertoire, carried)
    if totals.extra_attacks > 0 and carried:
        _add_extra_attack(draft, totals.extra_attacks)


def _fill_repertoire(draft: CharacterDraft, repertoire: Repertoire, carried: list[Weapon]) -> None:
    powers = []
    taken: list[str] = []
    for power in repertoire.powers or [weapon.power for weapon in carried]:
        taken.append(names.unused(power.name, taken))
        powers.append(replace(power, name=taken[-1]))
    draft.repertoire = replace(repertoire, powers=tuple(powers))
    if repertoire.advantages and "advantage" not in draft.rules.options:
        draft.warn(f"{draft.rules.title} has no advantage, so none counts on {names.listed(repertoire.advantages)}.")


def _add_extra_attack(draft: CharacterDraft, extra: int) -> None:
    """Gives a multiattack with the weapon that deals most, for which any other may stand."""
    best, *others = sorted(draft.repertoire.powers, key=rough_damage, reverse=True)
    blows = (best.name,) * (1 + min(extra, _MOST_EXTRA_ATTACKS))
    multiattack = Multiattack(blows, "Extra Attack", choices=tuple(each.name for each in others))
    draft.repertoire = replace(draft.repertoire, multiattacks=(multiattack,))


def _fill_figures(draft: CharacterDraft, totals: Totals) -> None:
    for name, label, figure in (
        ("hp", "hit points", totals.hit_points),
        ("armor", "AC", totals.armor),
        ("speed", "speed", totals.speed),
    ):
        if figure is None:
            draft.warn(f"{label} could not be worked out for certain. Enter the number on the sheet.")
        else:
            draft.set_number(name, figure)
    if totals.initiative is not None:
        draft.set_number("initiative", totals.initiative)
    level = draft.rules.fields.get("level")
    if level and 1 <= totals.level <= level.high:
        draft.set_number("level", totals.level)
    if totals.size:
        draft.fields["size"] = totals.size


def _fill_ranks(draft: CharacterDraft, totals: Totals) -> None:
    """Keeps ranks rather than totals, so that the sheet follows a change of level or of a score."""
    if totals.reliable:
        draft.set_number("reliable", 1)
    draft.gives.add("reliable")
    level = draft.fields.get("level")
    saves = {f"{ABILITY_NAMES[ability]} save": total for ability, total in totals.saves.items()}
    for name, total in (totals.skills | saves).items():
        rank = _RANKS_BY_MULTIPLIER.get(total.multiplier)
        if rank and level is None:
            draft.add_skill(name, Training(rank=rank, printed=total.bonus, passive=total.passive))
            continue
        sheet = Sheet(draft.abilities, {name: Training(rank=rank)}).with_trait("level", level)
        other = total.bonus - draft.rules.total(sheet, name)
        # Every skill is listed, so that the preview can be checked against the player's own sheet.
        if rank or other or name in totals.skills:
            draft.add_skill(name, Training(rank=rank, other=other, passive=total.passive))


def _fill_nearest_skills(draft: CharacterDraft, totals: Totals) -> None:
    """Where two skills become one, the skill of the same name is kept, or else the higher."""

    def precedence(name: str) -> tuple[bool, int]:
        return (own(draft.rules, name) is None, -totals.skills[name].bonus)

    taken = set()
    left_out = []
    for name in sorted(totals.skills, key=precedence):
        total = totals.skills[name]
        skill = nearest(draft.rules, name)
        if skill is None or skill in taken:
            left_out.append(f"{name} {total.bonus:+}")
            continue
        taken.add(skill)
        draft.add_total(skill, total.bonus, ranks=0 if total.multiplier < 1 else None)
    if left_out:
        draft.warn(f"left out, with no skill of their own in {draft.rules.title}: {names.listed(sorted(left_out))}.")


def _fill_older_saves(draft: CharacterDraft, totals: Totals) -> None:
    left_out = []
    for ability, total in totals.saves.items():
        if ability in _OLDER_SAVES:
            draft.set_save(_OLDER_SAVES[ability], total.bonus)
        else:
            left_out.append(f"{ABILITY_NAMES[ability]} {total.bonus:+}")
    if left_out:
        draft.warn(f"left out, with no save of their own in {draft.rules.title}: {names.listed(left_out)}.")
