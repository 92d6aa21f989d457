"""Dropping to 0 hit points, and death saves."""

from gmscreen.rules.book import Book
from gmscreen.rules.check import D20, Band, Check, Target
from gmscreen.rules.health import DAMAGE_TAKEN, TEMPORARY, Life
from gmscreen.rules.life import DEATH_SAVE, FAILED_SAVES, HIT_DICE_SPENT, MADE_SAVES, Body, LifeRules
from gmscreen.rules.outcome import Outcome

SINKS = Outcome("failure", "Two failures", success=False, tone="failure")
SLIPS = Outcome("failure", "Slips", success=False, tone="failure")
HOLDS = Outcome("success", "Holds", success=True, tone="weak")
RALLIES = Outcome("success", "Rallies", success=True, tone="strong")

_MINUTES_STABLE = "minutes-stable"
_LONGEST_STABLE = 4 * 60


def _saves_cleared(body: Body) -> Body:
    return body.with_count(FAILED_SAVES, 0).with_count(MADE_SAVES, 0).with_count(_MINUTES_STABLE, 0)


class FifthLife(LifeRules):
    wakes_after = "1d4 hours"

    def __init__(self, book: Book) -> None:
        self._book = book
        self.short_rest_seconds = 60 * book.number("dying", "short-rest")

    def _life_at(self, body: Body, hit_points: int, most: int) -> Life:
        if hit_points > 0:
            return "up"
        return "dying" if body.with_party else "dead"

    def _wounded(self, body: Body, amount: int, critical: bool) -> Body:
        most = body.max_hit_points
        left = body.hit_points
        failures = 2 if critical else 1
        was_down = body.health.life in ("dying", "stable")
        if most is None or left is None:
            body = super()._wounded(body, amount, critical)
            return self._failed(body.with_life("dying"), failures) if was_down else body
        body = body.with_damage(min(most, body.health.count(DAMAGE_TAKEN) + amount))
        if body.health.life == "dead" or amount - max(0, left) >= most:
            return body.with_life("dead")
        return self._failed(body.with_life("dying"), failures) if was_down else self.settled(body)

    def concentration_dc(self, amount: int) -> int:
        return min(30, max(10, amount // 2))

    def _failed(self, body: Body, times: int) -> Body:
        most = self._book.number("dying", "saves")
        failures = min(most, body.health.count(FAILED_SAVES) + times)
        body = body.with_count(FAILED_SAVES, failures)
        return body.with_life("dead") if failures >= most else body

    def _damage_to_heal(self, body: Body, most: int) -> int:
        return min(most, body.health.count(DAMAGE_TAKEN))

    def healed(self, body: Body, amount: int) -> Body:
        return _saves_cleared(super().healed(body, amount)) if amount > 0 else body

    def with_max_hit_points(self, body: Body, most: int) -> Body:
        body = super().with_max_hit_points(body, most)
        body = body.with_damage(min(most, body.health.count(DAMAGE_TAKEN)))
        return _saves_cleared(body) if body.health.life == "up" else body

    def stabilized(self, body: Body) -> Body:
        return _saves_cleared(super().stabilized(body))

    def after_lying(self, body: Body, minutes: int) -> Body:
        return body.with_count(_MINUTES_STABLE, min(_LONGEST_STABLE, body.health.count(_MINUTES_STABLE) + minutes))

    def has_surely_woken(self, body: Body) -> bool:
        return body.health.count(_MINUTES_STABLE) >= _LONGEST_STABLE

    def stabilizing_target(self, body: Body) -> Target:
        return Target(dcs=(self._book.number("dying", "stabilize-dc"),))

    def after_long_rest(self, body: Body) -> Body:
        if body.health.life == "dead":
            return body
        body = body.with_count(HIT_DICE_SPENT, 0)
        return _saves_cleared(body).with_count(TEMPORARY, 0).with_damage(0).with_life("up")

    def death_save(self, body: Body) -> Check:
        needed = self._book.number("dying", "save-dc")
        return Check(
            DEATH_SAVE,
            bands=(Band(HOLDS, needed),),
            floor=SLIPS,
            target=f"DC {needed}",
            naturals_decide=True,
            natural_outcomes={1: SINKS, D20: RALLIES},
        )

    def after_death_save(self, body: Body, outcome: Outcome) -> Body:
        if outcome == RALLIES:
            return self.healed(body, 1)
        if outcome != HOLDS:
            return self._failed(body, 2 if outcome == SINKS else 1)
        successes = body.health.count(MADE_SAVES) + 1
        if successes >= self._book.number("dying", "saves"):
            return self.stabilized(body)
        return body.with_count(MADE_SAVES, successes)
