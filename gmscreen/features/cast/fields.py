"""Setting a character's scores, skills, numbers, flags and words by hand, and applying any list of settings."""

from typing import Literal

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.features.cast.setting import BaseSetting, Edited
from gmscreen.features.cast.trait_fields import Deals, Immunity, LastingAdvantage, Talent, Withstand
from gmscreen.features.talk.listeners import remembering
from gmscreen.formatting import amount, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Exchange
from gmscreen.model.named_parts import by_name
from gmscreen.model.scene import Position
from gmscreen.model.status import TRAITS
from gmscreen.rules.health import DAMAGE_TAKEN, Life
from gmscreen.rules.profile import ProfileField
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Bonus, Training
from gmscreen.rules.stealth import Hiding

# The fields that every rule set has. Each declares more in its profile.
NUMBERS = {"speed": limits.NUMBER, "distance": limits.AMOUNT, "progress": limits.NUMBER}  # each with its highest value
FLAGS = (*TRAITS, "suspected", "pc", "dying", "dead")
_PLAY_STATE_FIELDS = frozenset(("dying", "dead", "away", "suspected", "distracted", "place", "progress"))


def _profile_field(rules: RuleSet, field: str) -> ProfileField:
    """Look up a field in the rule set's profile, refusing one that it lacks."""
    if field not in rules.fields:
        raise Refusal(f"A {rules.title} sheet has no “{field}”.")
    return rules.fields[field]


def _is_play_state(rules: RuleSet, field: str) -> bool:
    """Whether a field records what has happened in play, and so is not kept after a rehearsal."""
    return field in _PLAY_STATE_FIELDS or (field in rules.fields and rules.fields[field].part == "health")


class Score(BaseSetting, frozen=True):
    """Set an ability score. None means that the character lacks the ability."""

    ability: str
    value: int | None

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        name = campaign.rules.ability_shorts[self.ability]
        limits.within(name, self.value or 0, 0, limits.NUMBER)
        sheet = replace(old.who.sheet, abilities={**old.who.sheet.abilities, self.ability: self.value})
        return old.with_sheet(sheet, f"{name} {'none' if self.value is None else self.value}")


class Train(BaseSetting, frozen=True):
    """Set one part of a skill. A value of None clears that part, and the part `all` removes the skill."""

    skill: str
    part: Literal["ranks", "rank", "printed", "other", "passive", "all"]
    value: float | str | None = None

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        sheet = old.who.sheet
        skill = names.tidy(self.skill, "A skill")
        if skill in campaign.rules.abilities:
            raise Refusal(f"{skill} is an ability, not a skill.")
        training = Training()
        said = f"{skill} cleared"
        if self.part != "all":
            value, words = self._checked(campaign.rules.rank_names)
            training = replace(sheet.training(skill), **{self.part: value})
            said = f"{skill} {words}"
        if training.printed is not None and self.part in ("rank", "ranks", "other"):
            said += f" (the printed total {signed(training.printed)} still stands)"
        skills = {**sheet.skills, skill: training}
        if training == Training():
            del skills[skill]
        return old.with_sheet(replace(sheet, skills=skills), said)

    def _checked(self, ranks: tuple[str, ...]) -> tuple[float | str | None, str]:
        """Validate the value, and return it with its description for the log."""
        value = self.value
        if value is None:
            return (0 if self.part in ("other", "passive") else None), f"{self.part} cleared"
        if isinstance(value, str):
            if not ranks:
                raise Refusal(f"{self.skill} takes a number of ranks, or a signed total such as +5.")
            rank = names.pick(value, zip(ranks, ranks, strict=True), "rank")
            return rank, rank
        whole = int(value) if value % 1 == 0 else value
        limits.within(self.skill, whole, 0 if self.part == "ranks" else -limits.NUMBER, limits.NUMBER)
        if self.part == "ranks":
            if ranks:
                raise Refusal(f"{self.skill} takes a rank ({names.either(ranks)}), or a signed total such as +5.")
            return float(value), f"{amount(value)} ranks"
        if value % 1:
            raise Refusal(f"{self.skill} needs a whole number, not {value}.")
        if self.part == "printed":
            return int(value), signed(int(value))
        return int(value), f"{self.part} {signed(int(value))}"


class Conditional(BaseSetting, frozen=True):
    """Set a bonus that is offered as a toggle on the roll. A value of 0 removes it."""

    bonus: Bonus

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        bonus = replace(self.bonus, when=names.tidy(self.bonus.when, "A conditional bonus"))
        limits.within("A bonus", bonus.value, -limits.NUMBER, limits.NUMBER)
        kept = [each for each in old.who.sheet.conditionals if (each.skill, each.when) != (bonus.skill, bonus.when)]
        if bonus.value:
            kept.append(bonus)
        sheet = replace(old.who.sheet, conditionals=tuple(kept))
        return old.with_sheet(sheet, f"{bonus.skill} {signed(bonus.value)} if {bonus.when}")


class Number(BaseSetting, frozen=True):
    """Set a numeric field, such as speed or hit points. None clears an optional one."""

    field: str
    value: int | None

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        if self.field == "hidden":
            return self._hidden(old)
        if self.field in NUMBERS:
            return self._common(old, self._checked(self.value, 0, NUMBERS[self.field]))
        field = _profile_field(campaign.rules, self.field)
        if self.value is None and field.optional:
            return old.with_sheet(old.who.sheet.with_trait(self.field, None), f"{self.field} none")
        # Sheets print a penalty with its minus, and players say it without.
        given = abs(self.value) if self.value and field.kind == "penalty" else self.value
        value = self._checked(given, field.low, field.high)
        name = field.label if "-" in self.field else self.field
        said = f"{'armor penalty' if field.kind == 'penalty' else name} {value}"
        if self.field in ("hp", DAMAGE_TAKEN):
            return self._hit_points(campaign, old, value, said)
        if field.part == "health":
            return Edited(
                replace(old.who, health=campaign.rules.health.with_count(old.who.health, self.field, value)),
                old.position,
                said,
            )
        kept = value if value or field.optional else None
        return old.with_sheet(old.who.sheet.with_trait(self.field, kept), said)

    def _checked(self, value: int | None, low: int, high: int) -> int:
        if value is None:
            raise Refusal(f"“{self.field}” needs a number.")
        limits.within(self.field.capitalize(), value, low, high)
        return value

    def _hit_points(self, campaign: Campaign, old: Edited, value: int, said: str) -> Edited:
        """Set the maximum, which keeps the wounds, or the damage taken."""
        life = campaign.rules.life
        if self.field == "hp":
            body = life.with_max_hit_points(old.who.body, value)
        else:
            body = life.settled(old.who.body.with_damage(value))
        return Edited(replace(old.who, sheet=body.sheet, health=body.health), old.position, said)

    def _hidden(self, old: Edited) -> Edited:
        if self.value is None:
            return Edited(old.who, replace(old.position, hiding=None), "not hidden")
        limits.within("A Stealth total", self.value, -limits.NUMBER, limits.NUMBER)
        hiding = Hiding(self.value, secret=not old.who.pc)
        return Edited(old.who, replace(old.position, hiding=hiding), f"hidden {self.value}")

    def _common(self, old: Edited, value: int) -> Edited:
        """Set speed, distance or progress, which every rule set has."""
        said = f"{self.field} {value}"
        if self.field == "speed":
            return old.with_sheet(replace(old.who.sheet, speed=value), said)
        if self.field == "distance":
            return Edited(old.who, replace(old.position, distance=value), said)
        return Edited(
            replace(old.who, standing=replace(old.who.standing, progress=value, known_progress=None)),
            old.position,
            said,
        )

    def is_preparation(self, rules: RuleSet) -> bool:
        return not _is_play_state(rules, self.field)


class Flag(BaseSetting, frozen=True):
    """Switch a yes-or-no field on or off."""

    field: str
    on: bool = True

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        who, position, _ = old
        if self.field == "suspected":
            position = replace(position, suspected=self.on)
        elif self.field in ("dying", "dead"):
            who = self._with_life(who)
        elif self.field in FLAGS:
            who = replace(who, **{self.field: self.on})
        elif _profile_field(campaign.rules, self.field).part == "sheet":
            who = replace(who, sheet=who.sheet.with_trait(self.field, 1 if self.on else None))
        else:
            who = replace(who, health=who.health.with_count(self.field, int(self.on)))
        return Edited(who, position, self._description())

    def _with_life(self, who: Character) -> Character:
        """Set or clear “dying” or “dead”. Clearing “dying” also revives a stable character."""
        life: Life = "dying" if self.field == "dying" else "dead"
        if self.on:
            return replace(who, health=replace(who.health, life=life))
        if who.health.life == life or (life == "dying" and who.health.life == "stable"):
            return replace(who, health=replace(who.health, life="up"))
        return who

    def _description(self) -> str:
        if self.on:
            return self.field
        return "present" if self.field == "away" else f"not {self.field}"

    def is_preparation(self, rules: RuleSet) -> bool:
        return not _is_play_state(rules, self.field)


class Word(BaseSetting, frozen=True):
    """Set a text field."""

    field: Literal["race", "size", "attitude", "place", "notes", "block"]
    value: str

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        rules = campaign.rules
        who, position, _ = old
        value = names.prose(self.value)
        match self.field:
            case "race":
                _profile_field(rules, self.field)
                # An Ironforge dwarf is also just a dwarf.
                known = [(word, race) for race in rules.races for word in (race.split()[-1], race)]
                race = names.pick(value, known, "race") if value else ""
                return old.with_sheet(rules.with_race(who.sheet, race), race or "no race")
            case "size":
                size = self._one_of(rules.sizes) if rules.sizes else names.tidy(value, "A size").title()
                return old.with_sheet(replace(who.sheet, size=size), size)
            case "attitude":
                attitude = self._one_of(rules.talk.ladder)
                standing = remembering(who.standing, Exchange(campaign.clock, attitude, note="Set by hand"))
                standing = replace(standing, only_rolled=False)
                return Edited(replace(who, standing=standing), position, attitude)
            case "place":
                return Edited(who, replace(position, place=value), f"last seen {value}")
            case "notes":
                return Edited(replace(who, notes=value), position, "notes")
            case "block":
                return Edited(replace(who, block=value), position, "stat block")

    def _one_of(self, options: tuple[str, ...]) -> str:
        return names.pick(self.value.strip(), zip(options, options, strict=True), self.field)

    def is_preparation(self, rules: RuleSet) -> bool:
        return not _is_play_state(rules, self.field)


class Stage(BaseSetting, frozen=True):
    """Set the stage of an ailment. Stage 0 cures it."""

    ailment: str
    stage: int

    def onto(self, campaign: Campaign, old: Edited) -> Edited:
        who = old.who
        care = campaign.rules.care
        found = by_name(who.health.ailments, self.ailment, f"ailment of {who.name}")
        limits.within("A stage", self.stage, 0, care.worst if care else 0)
        staged = (replace(each, stage=self.stage) if each is found else each for each in who.health.ailments)
        health = replace(who.health, ailments=tuple(each for each in staged if each.stage))
        said = f"{found.name} stage {self.stage}" if self.stage else f"{found.name} cured"
        return Edited(replace(who, health=health), old.position, said)

    def is_preparation(self, rules: RuleSet) -> bool:
        return False


Setting = (
    Deals
    | Withstand
    | LastingAdvantage
    | Immunity
    | Talent
    | Score
    | Train
    | Conditional
    | Number
    | Flag
    | Word
    | Stage
)


def edited(campaign: Campaign, who: Character, position: Position, settings: tuple[Setting, ...]) -> Edited:
    """Apply the settings to a character, and describe them all in `said`."""
    # A race goes first, since it brings a size and a speed that must not undo those given beside it.
    races = [setting for setting in settings if isinstance(setting, Word) and setting.field == "race"]
    result = Edited(who, position)
    said = []
    for setting in (*races, *(setting for setting in settings if setting not in races)):
        result = setting.onto(campaign, result)
        said.append(result.said)
    return result._replace(said=", ".join(said))
