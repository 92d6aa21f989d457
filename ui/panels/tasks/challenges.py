"""Challenges as pips, and picking pockets."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gmscreen.features.checks.check import pickpocketing
from gmscreen.features.scenes.prep import Discard
from gmscreen.features.tasks.challenges import SetPips, TryChallenge, usual_skills
from gmscreen.model.changes.tasks import Tally
from gmscreen.model.events import Event
from gmscreen.model.scene import Challenge, Prepared
from gmscreen.model.status import best_skill

from ...forms.scene import set_challenge
from ...widgets.buttons import Chip, pop_menu
from ...widgets.cells import Cell
from ...widgets.drawn import pips
from ...widgets.text import short
from .tab import Tab


class ChallengesTab(Tab):
    title = "Challenges"
    subject = "challenges"

    def concerns(self, event: Event) -> bool:
        return event.first_of(Tally) is not None

    def fill(self) -> None:
        page = self.page
        campaign = self.campaign
        who = self.page.session.pc
        self.say("" if campaign.scene.challenges else "No lock, trap or contraption is set up in this scene.")
        rows = [list(self._row(challenge, who.id if who else 0)) for challenge in campaign.scene.challenges]
        self.grid.fill(("Challenge", "Successes", "Failures", "", ""), rows)
        chips = [Chip("+ Challenge", partial(set_challenge, page))]
        if who and (mark := page.session.npc):
            for aware, word in ((False, "unaware"), (True, "aware")):
                roll = pickpocketing(campaign, who.id, mark.id, is_aware=aware)
                chips.append(Chip(f"Pick {short(mark.name, 14)}’s pocket, {word}", page.loads(roll)))
        self.buttons.fill(chips)

    def _row(self, challenge: Challenge, who: int) -> Iterator[Cell]:
        page = self.page
        campaign = self.campaign
        name = challenge.name
        most = campaign.rules.numbers.most_failures
        skills = usual_skills(campaign, challenge)
        about = f"{name}, {campaign.rules.describe(challenge.target)}"
        if challenge.shared:
            about += ", shared"
        yield Cell(about, look="bold", act=partial(set_challenge, page, None, challenge))
        set_successes = page.edits(lambda many: SetPips(name, successes=int(many)))
        yield Cell(
            pips(challenge.successes, challenge.needs), "strong", edit=set_successes, choices=_up_to(challenge.needs)
        )
        set_failures = page.edits(lambda many: SetPips(name, who=who, failures=int(many)))
        tally = ", ".join(
            f"{campaign.cast[each].name} {failures}"
            for each, failures in challenge.failures.items()
            if each in campaign.cast
        )
        yield Cell(
            pips(challenge.failures_of(who), most, "✕"), "failure", edit=set_failures, choices=_up_to(most), tip=tally
        )
        team = page.session.ids
        attempt = TryChallenge(team, name, best_skill(campaign, page.session.selected, Prepared(name, skills)))
        match challenge.state(who, most):
            case "won":
                yield Cell("Overcome", "strong")
            case "lost":
                yield Cell("Stopped", "failure", act=page.loads(attempt, self.subject))
            case _:
                yield self.offer("Try", attempt if team else None)
        yield Cell("⋯", "muted", act=partial(self._more, attempt), tip="Try another skill, or remove it")

    def _more(self, attempt: TryChallenge) -> None:
        page = self.page
        skills = self.campaign.rules.skills_of(*(who.sheet for who in page.session.selected)) if attempt.who else []
        chips = [Chip(f"Try {skill}", page.loads(replace(attempt, skill=skill), self.subject)) for skill in skills]
        pop_menu(self.grid, [Chip("Remove", page.does(Discard("challenges", attempt.challenge))), None, *chips])


def _up_to(most: int) -> list[str]:
    return [str(many) for many in range(most + 1)]
