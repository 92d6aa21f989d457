"""Hit points, dying and death: what every rule set shares, and what each must say."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.rules.check import Check, Target
from gmscreen.rules.health import DAMAGE_TAKEN, NONLETHAL, TEMPORARY, Health, Life
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Sheet

DEATH_SAVE = "Death save"
HIT_DICE_SPENT = "hit-dice-spent"
FAILED_SAVES = "death-failures"
MADE_SAVES = "death-successes"
FALLEN: tuple[Life, ...] = ("dying", "stable", "dead")


class Body(Record, frozen=True):
    """The parts of a character that wounds depend on."""

    sheet: Sheet
    health: Health
    with_party: bool

    @property
    def max_hit_points(self) -> int | None:
        """The maximum hit points, or None if the sheet has none."""
        return self.sheet.number("hp")

    @property
    def hit_points(self) -> int | None:
        return None if self.max_hit_points is None else self.max_hit_points - self.health.count(DAMAGE_TAKEN)

    def with_damage(self, damage: int) -> "Body":
        return self.with_count(DAMAGE_TAKEN, max(0, min(limits.AMOUNT, damage)))

    def with_count(self, counter: str, value: int) -> "Body":
        return replace(self, health=self.health.with_count(counter, value))

    def with_life(self, life: Life) -> "Body":
        return replace(self, health=replace(self.health, life=life))


class LifeRules(ABC):
    has_surges = False
    has_nonlethal = False  # whether nonlethal damage is counted apart from hit points
    fast_healing_works_when_down = False
    death_save_is_a_save = True  # so that effects, extra dice and advantage count on it
    short_rest_seconds: int | None = None  # None where there is no short rest
    wakes_after = ""  # how long until a stable character regains a hit point; empty for never

    def hurt(self, body: Body, amount: int, *, critical: bool = False) -> Body:
        """Temporary hit points go first."""
        absorbed = min(amount, body.health.count(TEMPORARY))
        body = body.with_count(TEMPORARY, body.health.count(TEMPORARY) - absorbed)
        if amount == absorbed:
            return body
        return self._wounded(body, amount - absorbed, critical)

    def hurt_nonlethally(self, body: Body, amount: int) -> Body:
        """Temporary hit points go first here too."""
        absorbed = min(amount, body.health.count(TEMPORARY))
        body = body.with_count(TEMPORARY, body.health.count(TEMPORARY) - absorbed)
        return body.with_count(NONLETHAL, min(limits.AMOUNT, body.health.count(NONLETHAL) + amount - absorbed))

    def _wounded(self, body: Body, amount: int, critical: bool) -> Body:
        body = body.with_damage(body.health.count(DAMAGE_TAKEN) + amount)
        return body if body.health.life == "dead" else self.settled(body)

    def healed(self, body: Body, amount: int) -> Body:
        """Any healing stops the dying."""
        if amount <= 0:
            return body
        if body.max_hit_points is None:
            return body.with_damage(body.health.count(DAMAGE_TAKEN) - amount).with_life("up")
        body = self.settled(body.with_damage(self._damage_to_heal(body, body.max_hit_points) - amount))
        return body.with_life("stable") if body.health.life == "dying" else body

    def regained(self, before: Body, after: Body) -> int:
        """The change in hit points. Healing is counted from where these rules start it, which may be 0."""
        taken = after.health.count(DAMAGE_TAKEN)
        change = before.health.count(DAMAGE_TAKEN) - taken
        if change <= 0 or before.max_hit_points is None:
            return change
        return max(0, self._damage_to_heal(before, before.max_hit_points) - taken)

    def _damage_to_heal(self, body: Body, most: int) -> int:
        return body.health.count(DAMAGE_TAKEN)

    def settled(self, body: Body) -> Body:
        """Sets up, dying or dead from the hit points. With none on the sheet, nothing changes."""
        if body.max_hit_points is None or body.hit_points is None:
            return body
        return body.with_life(self._life_at(body, body.hit_points, body.max_hit_points))

    def with_max_hit_points(self, body: Body, most: int) -> Body:
        """Changes the maximum and keeps the wounds. One who was stable, or marked as dead by hand, stays so."""
        was = body.health.life
        is_marked_dead = was == "dead" and self.settled(body.with_life("up")).health.life != "dead"
        body = replace(body, sheet=body.sheet.with_trait("hp", most))
        if is_marked_dead:
            return body
        body = self.settled(body)
        return body.with_life("stable") if was == "stable" and body.health.dying else body

    def stabilized(self, body: Body) -> Body:
        return body.with_life("stable") if body.health.life == "dying" else body

    def stabilizing_target(self, body: Body) -> Target | None:
        """The target of first aid, or None to use the scene's."""
        return None

    def after_lying(self, body: Body, minutes: int) -> Body:
        """Counts more minutes towards a stable character's waking."""
        return body

    def has_surely_woken(self, body: Body) -> bool:
        """Whether the character has been stable for the longest that `wakes_after` can be."""
        return False

    def after_time(self, body: Body, seconds: int) -> Body:
        """The body once whatever mends by itself has had so much more time."""
        return body

    def massive_damage_save(self, body: Body, amount: int) -> tuple[str, Target] | None:
        """The save, and its target, that this body must make or die after taking so much damage at once."""
        return None

    def concentration_dc(self, amount: int) -> int | None:
        """The DC of the save to keep concentrating after so much damage, or None if the rules call for none."""
        return None

    def knocked_out(self, body: Body) -> bool:
        """Whether the character is unconscious from nonlethal damage."""
        return False

    def surge(self, body: Body) -> int | None:
        """What a surge would heal, or None if none is left."""
        return None

    def after_surge(self, body: Body) -> Body:
        return body

    def after_short_rest(self, body: Body) -> Body:
        return body

    @abstractmethod
    def after_long_rest(self, body: Body) -> Body: ...

    @abstractmethod
    def _life_at(self, body: Body, hit_points: int, most: int) -> Life: ...

    @abstractmethod
    def death_save(self, body: Body) -> Check:
        """The die and the outcomes of the roll of the dying, before any modifier."""

    @abstractmethod
    def after_death_save(self, body: Body, outcome: Outcome) -> Body: ...
