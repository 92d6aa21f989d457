"""What stands under a room's text: its traps, hidden things and prepared checks, and what is in force."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape

from gmscreen.advice.best_roller import Prospects
from gmscreen.features.care.effects import SetEffect
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.scenes.prep import Discard
from gmscreen.features.traps.springing import Spring
from gmscreen.model.character import Effect
from gmscreen.model.scene import Concealed, Prepared, Trap
from gmscreen.model.status import describe_effect
from gmscreen.model.traps import describe_harm, finding_skills, noticers, successes_needed, trap_state
from gmscreen.names import either

from ...forms.health import add_effect
from ...forms.scene import conceal, prepare_check, set_trap
from ...widgets.buttons import Act
from ...widgets.links import Link, Links, toned, unbroken, with_odds
from ...widgets.page import Page
from .thing_links import NO_PARTY, by_the_best, disarm_link, look_link

ADDITIONS: dict[str, Callable[[Page], None]] = {
    "Trap": set_trap,
    "Hidden thing": conceal,
    "Check": prepare_check,
    "Effect": add_effect,
}


class Things:
    def __init__(self, page: Page, prospects: Prospects, links: Links) -> None:
        self._page = page
        self._campaign = page.campaign
        self._in_tray = page.session.roll
        self._prospects = prospects
        self._links = links
        self.rows: dict[tuple[str, str], range] = {}  # the links of each, by its kind and name

    def html(self) -> str:
        scene = self._campaign.scene
        traps = [
            self._row("trap", thing.name, partial(self._trap, thing, thing.trap))
            for thing in scene.concealed
            if thing.trap
        ]
        hidden = [
            self._row("hidden", thing.name, partial(self._hidden, thing)) for thing in scene.concealed if not thing.trap
        ]
        checks = [self._row("check", check.name, partial(self._prepared, check)) for check in scene.prepared]
        effects = [self._row("effect", effect.name, partial(self._effect, effect)) for effect in scene.effects]
        sections = (
            _section("TRAPS" if len(traps) > 1 else "TRAP", traps),
            _section("HIDDEN", hidden),
            _section("CHECKS", checks),
            _section("IN FORCE", effects),
        )
        additions = f'<p style="margin-top: 6px">{" &nbsp; ".join(self._additions())}</p>'
        return f'<table width="100%" cellspacing="0"><tr><td>{"".join(sections)}{additions}</td></tr></table>'

    def _row(self, kind: str, name: str, write: Callable[[], str]) -> str:
        first = self._links.first + len(self._links.all)
        html = write()
        self.rows[kind, name] = range(first, self._links.first + len(self._links.all))
        return html

    # The parts of a row

    def _name(self, name: str, edit: Act) -> str:
        return self._links.anchor(name, Link(edit, f"Edit {name}", look="bare"), f"<b>{unbroken(name, name)}</b>")

    def _cross(self, act: Act, tip: str) -> str:
        return "&nbsp;&nbsp;" + self._links.anchor("✕", Link(act, tip, "muted", look="bare"))

    def _who_knows(self, thing: Concealed) -> str:
        campaign = self._campaign
        finders = [campaign.cast[who] for who in thing.found_by if who in campaign.cast]
        aware = {*thing.noticed_by, *(pc.id for pc in noticers(campaign, thing))}
        others = [pc for pc in campaign.pcs if pc.id in aware and pc.id not in thing.found_by]
        said = []
        if finders:
            said.append(f"found by {campaign.called(finders)}")
        if others:
            said.append(f"noticed by {campaign.called(others)}")
        return ", ".join(said).replace("by The party", "by the party") or "nobody notices it"

    def _look(self, thing: Concealed) -> str:
        link = look_link(self._page, self._prospects, thing)
        return self._links.anchor(f"{either(finding_skills(self._campaign, thing))} DC {thing.dc}", link)

    def _remove(self, thing: Concealed) -> str:
        return self._cross(self._page.does(Discard("concealed", thing.name)), f"Remove {thing.name}")

    # The rows

    def _hidden(self, thing: Concealed) -> str:
        name = self._name(thing.name, partial(conceal, self._page, None, thing))
        return f"{name} {toned(f'· {self._who_knows(thing)}', 'muted')} {self._look(thing)}{self._remove(thing)}"

    def _trap(self, thing: Concealed, trap: Trap) -> str:
        state = trap_state(self._campaign, thing)
        name = self._name(thing.name, partial(set_trap, self._page, None, thing))
        standing = toned(f"· {self._who_knows(thing)}", "muted")
        if state in ("disarmed", "sprung"):
            standing = toned(f"· {state}", "strong" if state == "disarmed" else "failure")
        elif trap.successes:
            standing += toned(f" · {trap.successes} of {successes_needed(self._campaign, trap)} successes", "muted")
        lines = [f"{name} {standing}{self._remove(thing)}"]
        steps = (self._look(thing), self._disarm(thing, trap), self._spring(thing, trap))
        lines.append("&nbsp;› ".join(filter(None, steps)))
        if trap.text:
            lines.append(toned(trap.text, "muted"))
        return "<br>".join(lines)

    def _disarm(self, thing: Concealed, trap: Trap) -> str:
        if trap.disarm is None:
            return ""
        link = disarm_link(self._page, self._prospects, thing)
        return self._links.anchor(f"{self._campaign.rules.roles.disarm} DC {trap.disarm}", link)

    def _spring(self, thing: Concealed, trap: Trap) -> str:
        """Its victims are whoever is selected, and its odds are those of their save."""
        page = self._page
        roll = Spring(page.session.ids, thing.name)
        is_loaded = isinstance(self._in_tray, Spring) and self._in_tray.thing == thing.name
        link = Link(page.loads(roll), "Spring it on whoever is selected", loaded=is_loaded)
        if not roll.who:
            link = Link(partial(page.notice.tell, NO_PARTY))
        elif trap.save and trap.state != "disarmed":
            link = with_odds(self._campaign, link, self._prospects.of(roll))
        harm = describe_harm(trap)
        return self._links.anchor(f"Spring: {harm}" if harm else "Spring", link)

    def _prepared(self, check: Prepared) -> str:
        page = self._page
        parts = [self._name(check.name, partial(prepare_check, page, None, check))]
        in_tray = self._in_tray
        for skill in check.skills:
            is_loaded = (
                isinstance(in_tray, RollCheck)
                and in_tray.prepared == check.name
                and (in_tray.best or in_tray.skill == skill)
            )
            link = by_the_best(page, self._prospects, RollCheck((), skill, check.name), loaded=is_loaded)
            target = page.rules.describe(check.target_of(skill) or self._campaign.scene.target)
            parts.append(self._links.anchor(f"{skill} {target}", link))
        return " ".join(parts) + self._cross(page.does(Discard("prepared", check.name)), f"Remove {check.name}")

    def _effect(self, effect: Effect) -> str:
        end = self._page.does(SetEffect((), effect.name, None))
        return escape(describe_effect(effect)) + self._cross(end, f"End {effect.name}")

    def _additions(self) -> Iterator[str]:
        for name, form in ADDITIONS.items():
            yield self._links.anchor(f"+ {name}", Link(partial(form, self._page), tone="muted", look="bare"))


def _section(title: str, rows: Iterable[str]) -> str:
    body = "".join(f'<p class="tight">{row}</p>' for row in rows)
    return f'<p class="section">{title}</p>{body}' if body else ""
