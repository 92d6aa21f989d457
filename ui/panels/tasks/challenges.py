"""Challenges as pips, and picking pockets."""

from collections.abc import Iterator
from functools import partial

from gmscreen.model.log import Event
from gmscreen.model.scene import Challenge
from gmscreen.odds.obstacles import usual_skills
from gmscreen.operations.approach import Approach, Opponent
from gmscreen.operations.challenges import SetPips, TryChallenge, most_failures
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.scenes import Discard

from ...forms.scene import set_challenge
from ...widgets.buttons import Chip
from ...widgets.cells import Cell, cross
from ...widgets.drawn import pips
from ...widgets.text import short
from .tab import Tab, Task

_POCKET = "Sleight of Hand"


class ChallengesTab(Tab):
    title, subject = "Challenges", "challenges"

    def concerns(self, event: Event) -> bool:
        return event.tally is not None

    def fill(self) -> None:
        page, campaign, who = self.page, self.campaign, self.page.session.pc
        self.say("" if campaign.scene.challenges else "No lock, trap or contraption is set up in this scene.")
        rows = [list(self._row(challenge, who.id if who else 0)) for challenge in campaign.scene.challenges]
        failures = f"{short(who.name, 12)}’s failures" if who else "Failures"
        self.grid.fill(("Challenge", "Successes", failures, "", "", ""), rows)
        chips = [Chip("+ Challenge", partial(set_challenge, page))]
        if mark := page.session.npc:
            for aware, word in ((False, "unaware"), (True, "aware")):
                side = Opponent((mark.id,), campaign.rules.contest_skill(_POCKET), passive=not aware)
                task = Task(("pocket", aware), "Pick the pocket", partial(_pick_pocket, side))
                offered = self.offer("", task)
                chips.append(Chip(f"Pick {short(mark.name, 14)}’s pocket, {word}", offered.act, offered.on))
        self.buttons.fill(chips)

    def _row(self, challenge: Challenge, who: int) -> Iterator[Cell]:
        page, campaign, name = self.page, self.campaign, challenge.name
        most, skills = most_failures(campaign), usual_skills(campaign, challenge)
        about = f"{name}, {campaign.rules.describe(challenge.target)}{', shared' * challenge.shared}"
        yield Cell(about, look="bold", act=partial(set_challenge, page, None, challenge))
        won = page.edits(lambda many: SetPips(name, successes=int(many)))
        yield Cell(pips(challenge.successes, challenge.needs), "strong", edit=won, choices=_up_to(challenge.needs))
        lost = page.edits(lambda many: SetPips(name, who=who, failures=int(many)))
        each = ", ".join(f"{campaign.cast[w].name} {n}" for w, n in challenge.failures.items() if w in campaign.cast)
        yield Cell(pips(challenge.failures_of(who), most, "✕"), "failure", edit=lost, choices=_up_to(most), tip=each)
        state = challenge.state(who, most)
        yield {"won": Cell("Overcome", "strong"), "lost": Cell("Stopped", "failure")}.get(state, Cell())
        others = campaign.rules.skills_of(*(pc.sheet for pc in campaign.party))
        attempt = Task((name,), "Attempt", lambda w, skill: TryChallenge((w,), name, skill), (*skills, *others))
        yield self.offer("Try", attempt)
        yield cross(page.does(Discard("challenges", name)))


def _up_to(most: int) -> list[str]:
    return [str(many) for many in range(most + 1)]


def _pick_pocket(side: Opponent, who: int, _: str) -> RollCheck:
    return RollCheck((who,), _POCKET, approach=Approach(opponents=(side,)))
