"""Dying, death saves and healing surges under Graded."""

from gmscreen.rules.book import Book
from gmscreen.rules.check import D20, Band, Check
from gmscreen.rules.health import DAMAGE_TAKEN, TEMPORARY, WINDED, Life
from gmscreen.rules.life import DEATH_SAVE, FAILED_SAVES, Body, LifeRules
from gmscreen.rules.outcome import Outcome

SLIPS = Outcome("failure", "Slips", success=False, tone="failure")
HOLDS = Outcome("success", "Holds", success=True, tone="weak")
RALLIES = Outcome("strong", "Rallies", success=True, tone="strong")
_SPENT = "surges-spent"


class GradedLife(LifeRules):
    has_surges = True

    def __init__(self, book: Book) -> None:
        self._book = book
        self.short_rest_seconds = 60 * book.number("dying", "short-rest")

    def _life_at(self, body: Body, hit_points: int, most: int) -> Life:
        if hit_points > 0:
            return "up"
        return "dying" if body.with_party and hit_points > -(most // 2) else "dead"

    def _damage_to_heal(self, body: Body, most: int) -> int:
        """Healing counts up from 0."""
        return min(most, body.health.count(DAMAGE_TAKEN))

    def surge(self, body: Body) -> int | None:
        surges = body.sheet.number("surges")
        if surges is not None and body.health.count(_SPENT) >= surges:
            return None
        return (body.max_hit_points or 0) // self._book.number("dying", "surge-share")

    def after_surge(self, body: Body) -> Body:
        healed = self.healed(body, max(1, self.surge(body) or 0)) if body.max_hit_points else body.with_life("up")
        if body.sheet.number("surges") is None:
            return healed
        return healed.with_count(_SPENT, body.health.count(_SPENT) + 1)

    def after_short_rest(self, body: Body) -> Body:
        return body.with_count(WINDED, 0).with_count(FAILED_SAVES, 0)

    def after_long_rest(self, body: Body) -> Body:
        if body.health.life == "dead":
            return body
        rested = self.after_short_rest(body).with_count(_SPENT, 0).with_count(TEMPORARY, 0).with_damage(0)
        # With no hit points set, a character marked as dying stays so until tended.
        return rested if body.max_hit_points is None and body.health.life == "dying" else rested.with_life("up")

    def death_save(self, body: Body) -> Check:
        needed = self._book.number("check", "save")
        bands = (Band(HOLDS, needed), Band(RALLIES, D20))
        return Check(DEATH_SAVE, bands=bands, floor=SLIPS, target=f"{needed} or more")

    def after_death_save(self, body: Body, outcome: Outcome) -> Body:
        if outcome == RALLIES and self.surge(body) is not None:
            return self.after_surge(body)
        if outcome != SLIPS:
            return body
        failures = min(body.health.count(FAILED_SAVES) + 1, self._book.number("dying", "failures"))
        body = body.with_count(FAILED_SAVES, failures)
        return body.with_life("dead") if failures >= self._book.number("dying", "failures") else body
