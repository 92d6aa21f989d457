"""Disabled, dying, stable and dead under Classic."""

from gmscreen.rules.book import Book
from gmscreen.rules.check import Band, Check, Target
from gmscreen.rules.classic.skills import FORTITUDE
from gmscreen.rules.health import DAMAGE_TAKEN, NONLETHAL, Life
from gmscreen.rules.life import DEATH_SAVE, Body, LifeRules
from gmscreen.rules.outcome import Outcome

BLEEDS = Outcome("failure", "Bleeds", success=False, tone="failure")
STABILISES = Outcome("success", "Stable", success=True, tone="strong")
_PERCENTILE = 100


_HOUR = 3600
_SECONDS_MENDING = "seconds-mending"


class ClassicLife(LifeRules):
    death_save_is_a_save = False
    has_nonlethal = True
    fast_healing_works_when_down = True

    def __init__(self, book: Book) -> None:
        self._book = book

    def _life_at(self, body: Body, hit_points: int, most: int) -> Life:
        stamina = body.sheet.score("con")
        if hit_points > 0:
            return "up"
        if stamina is None:
            return self._life_without_stamina(body, hit_points)
        if hit_points < -stamina:
            return "dead"
        return "disabled" if hit_points >= -max(0, body.sheet.modifier("con")) else "dying"

    def _life_without_stamina(self, body: Body, hit_points: int) -> Life:
        """A Forsaken who is down does not bleed."""
        if body.sheet.word("race") != "Forsaken" or hit_points <= self._book.number("dying", "forsaken-destroyed"):
            return "dead"
        return "disabled" if hit_points == 0 else "stable"

    def stabilizing_target(self, body: Body) -> Target:
        if body.hit_points is None:
            return Target(dcs=(self._book.number("dying", "unknown-dc"),))
        return Target(dcs=(self._book.number("dying", "stabilize-dc") + max(0, -body.hit_points),))

    def healed(self, body: Body, amount: int) -> Body:
        """Healing also removes as much nonlethal damage."""
        return _mended(super().healed(body, amount), amount)

    def after_time(self, body: Body, seconds: int) -> Body:
        if not body.health.count(NONLETHAL) or body.health.life == "dead":
            return body
        hours, left_over = divmod(body.health.count(_SECONDS_MENDING) + seconds, _HOUR)
        hourly = self._book.number("dying", "nonlethal-mends") * (body.sheet.number("level") or 1)
        return _mended(body.with_count(_SECONDS_MENDING, left_over), hours * hourly)

    def massive_damage_save(self, body: Body, amount: int) -> tuple[str, Target] | None:
        if not self._book.switch("dying", "massive-damage") or amount < self._book.number("dying", "massive-amount"):
            return None
        if body.health.life == "dead" or body.sheet.score("con") is None:
            return None
        return FORTITUDE, Target(dcs=(self._book.number("dying", "massive-dc"),))

    def knocked_out(self, body: Body) -> bool:
        nonlethal = body.health.count(NONLETHAL)
        return nonlethal > 0 and body.hit_points is not None and nonlethal > body.hit_points

    def after_long_rest(self, body: Body) -> Body:
        if body.health.life == "dead":
            return body
        body = _mended(body, body.health.count(NONLETHAL))
        if body.max_hit_points is None and body.health.life == "stable":
            return body.with_life("up")
        return self.healed(body, self._book.number("dying", "rest-heals") * (body.sheet.number("level") or 1))

    def death_save(self, body: Body) -> Check:
        """A low roll is the good one."""
        stamina = body.sheet.score("con") or 0
        bands = (Band(BLEEDS, stamina + 1),)
        return Check(DEATH_SAVE, bands=bands, floor=STABILISES, target=f"d%, {stamina} or under", die=_PERCENTILE)

    def after_death_save(self, body: Body, outcome: Outcome) -> Body:
        if outcome == STABILISES:
            return self.stabilized(body)
        if body.max_hit_points is None:
            return body
        bled = self.settled(body.with_damage(body.health.count(DAMAGE_TAKEN) + 1))
        # One who was marked as dying by hand has hit points that do not say so.
        return bled if bled.health.life == "dead" else bled.with_life(body.health.life)


def _mended(body: Body, amount: int) -> Body:
    """The body with so much less nonlethal damage."""
    left = max(0, body.health.count(NONLETHAL) - amount)
    body = body.with_count(NONLETHAL, left)
    return body if left else body.with_count(_SECONDS_MENDING, 0)
