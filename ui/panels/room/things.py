"""The list under a room's text: its challenges, checks, hidden things, traps, topics and effects, with their odds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from html import escape

from gmscreen.advice.best_roller import Prospects
from gmscreen.engine.rolling import Rolling
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.tasks.challenges import TryChallenge, usual_skills
from gmscreen.features.tasks.investigation import Investigate, investigating
from gmscreen.features.tasks.senses import Ask
from gmscreen.features.traps.springing import Spring
from gmscreen.formatting import percent
from gmscreen.model.character import Character, Effect
from gmscreen.model.scene import Challenge, Concealed, Prepared, Scene, Topic, Trap
from gmscreen.model.status import describe_effect
from gmscreen.model.traps import describe_harm, finding_skills, noticers, successes_needed, trap_state
from gmscreen.table.roles import may_ask

from ... import theme
from ...widgets.buttons import Chip, MenuItem, Submenu, pop_menu
from ...widgets.link_view import LinkView
from ...widgets.links import ICON_SPACE, Link, Links, toned, with_odds
from ...widgets.page import Page
from ...widgets.text import short
from . import menus
from .thing_links import NO_PARTY, by_the_best, disarm_link, look_link

Items = Callable[[], Iterable[MenuItem]]
_LONGEST_AT_RIGHT = 24  # letters, since what is at the right of a row never wraps
_MOST_PIPS = 10
_MOST_TOLD = 12  # the newest facts of a topic; its window has them all


class Things:
    """Writes the list once. `rows` then has the link numbers of each thing, by its kind and name."""

    def __init__(self, page: Page, view: LinkView, prospects: Prospects, links: Links) -> None:
        self._page = page
        self._view = view
        self._campaign = page.campaign
        self._loaded = page.session.roll
        self._prospects = prospects
        self._links = links
        self.rows: dict[tuple[str, str], range] = {}

    def html(self, topics: Sequence[tuple[Scene, Topic]]) -> str:
        scene = self._campaign.scene
        hidden = [self._noted("hidden", each.name, self._hidden(each)) for each in scene.concealed]
        obstacles = [self._noted("challenge", each.name, self._challenge(each)) for each in scene.challenges]
        obstacles += [self._noted("check", each.name, self._prepared(each)) for each in scene.prepared]
        asked = [self._noted("topic", topic.name, self._topic(where, topic)) for where, topic in topics]
        effects = [self._noted("effect", each.name, self._effect(each)) for each in scene.effects]
        sections = {"HIDDEN HERE": hidden, "TO OVERCOME": obstacles, "TO INVESTIGATE": asked, "IN FORCE": effects}
        parts = [_heading(title) + "".join(rows) for title, rows in sections.items() if rows]
        return f'<table width="100%" cellspacing="0">{"".join(parts)}{"".join(self._offers())}</table>'

    def _noted(self, kind: str, name: str, lines: Iterator[str]) -> str:
        first = self._links.first + len(self._links.all)
        html = "".join(lines)
        self.rows[kind, name] = range(first, self._links.first + len(self._links.all))
        return html

    # The parts of a row. Links are numbered as they are made, so each row makes them from left to right.

    def _opens(self, items: Items, tip: str = "", tone: str = "text", icon: str = "", icon_tone: str = "") -> Link:
        """A link that opens a menu."""

        def pop() -> None:
            pop_menu(self._page, items(), self._view.menu_place())

        return Link(pop, tip, tone, other_act=pop, look="bare", icon=icon, icon_tone=icon_tone)

    def _name(self, name: str, items: Items, icon: str, icon_tone: str = "muted", tip: str = "") -> str:
        return self._links.anchor(name, self._opens(items, tip, "text", icon, icon_tone), escape(name))

    def _first_line(self, name: str, items: Items, left: str, right: str) -> str:
        link = self._opens(items, f"Edit or remove {name}, and all else to do with it", "muted", "ellipsis")
        return _line(left, right, self._links.anchor(f"{name} menu", link._replace(look="icon")))

    def _best_of(self, rolls: dict[str, Rolling], *, loaded: bool, subject: str = "", tip: str = "") -> str:
        """The link of whichever skill gives the best chance. `rolls` has a roll for each."""
        skill = next(iter(rolls))
        if self._campaign.party:
            skill = max(rolls, key=lambda each: self._prospects.best(rolls[each]).chance or 0)
        link = by_the_best(self._page, self._prospects, rolls[skill], loaded=loaded, subject=subject)
        return self._links.anchor(short(skill, _LONGEST_AT_RIGHT), link._replace(tip=f"{link.tip}\n{tip}".strip()))

    # Hidden things and traps

    def _hidden(self, thing: Concealed) -> Iterator[str]:
        items = partial(menus.of_hidden, self._page, thing)
        known = self._who_knows(thing)
        known_tone = "muted"
        if thing.trap:
            state = trap_state(self._campaign, thing)
            tone = {"hidden": "muted", "found": "weak", "disarmed": "strong", "sprung": "failure"}[state]
            name = self._name(thing.name, items, "triangle-alert", tone)
            if thing.trap.state != "armed":
                known = state
                known_tone = tone
        elif known:
            name = self._name(thing.name, items, "check", "strong")
        else:
            name = self._name(thing.name, items, "eye-off", tip="Nobody notices it without a roll")
        is_brief = len(known) <= _LONGEST_AT_RIGHT
        right = _small(toned(known, known_tone) if is_brief else "") if known else self._look(thing)
        yield self._first_line(thing.name, items, name, right)
        if not is_brief:
            yield _wide_line(_small(escape(known)))
        if thing.trap:
            yield from self._trap(thing, thing.trap)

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
        return ", ".join(said).replace("by The party", "by the party")

    def _look(self, thing: Concealed) -> str:
        skills = short("/".join(finding_skills(self._campaign, thing)), _LONGEST_AT_RIGHT - len(" DC 20"))
        return self._links.anchor(f"{skills} DC {thing.dc}", look_link(self._page, self._prospects, thing))

    def _trap(self, thing: Concealed, trap: Trap) -> Iterator[str]:
        if trap.state == "armed" and trap.disarm is not None:
            needs = successes_needed(self._campaign, trap)
            label = _small("Disarm") + (_pips(trap.successes, needs) if needs > 1 else "")
            link = disarm_link(self._page, self._prospects, thing)
            yield _line(label, self._links.anchor(f"{self._campaign.rules.roles.disarm} DC {trap.disarm}", link))
            yield from self._failures(trap.failures.items())
        if trap.state == "armed":
            yield _line(_small(escape(describe_harm(trap))), self._spring(thing, trap))
        elif trap.state == "sprung":
            yield _wide_line(_small(escape(describe_harm(trap))))
        if trap.text:
            yield _wide_line(_small(escape(trap.text)))

    def _spring(self, thing: Concealed, trap: Trap) -> str:
        """Its victims are whoever is selected, and its odds are those of their save."""
        page = self._page
        roll = Spring(page.session.ids, thing.name)
        is_loaded = isinstance(self._loaded, Spring) and self._loaded.thing == thing.name
        link = Link(page.load_on_click(roll), "Spring it on whoever is selected", loaded=is_loaded)
        if not roll.who:
            link = Link(partial(page.notice.tell, NO_PARTY))
        elif trap.save:
            prospect = Prospects(self._campaign).of(roll)  # A victim may be an NPC, whom the other odds leave out.
            link = with_odds(self._campaign, link, prospect)
            if prospect.chance is not None:
                link = link._replace(badge=f"{link.badge} to save")
        return self._links.anchor("Spring it", link)

    # Challenges and prepared checks

    def _challenge(self, challenge: Challenge) -> Iterator[str]:
        campaign = self._campaign
        most = campaign.rules.numbers.most_failures
        items = partial(menus.of_challenge, self._page, challenge)
        target = campaign.rules.describe(challenge.target)
        about = f"{target}: {challenge.successes} of {challenge.needs} successes, before {most} failures"
        is_won = challenge.successes >= challenge.needs
        icon = ("lock-open", "strong") if is_won else ("lock", "muted")
        name = self._name(challenge.name, items, *icon, about) + _pips(challenge.successes, challenge.needs)
        if is_won:
            right = _small(toned("overcome", "strong"))
        elif campaign.party and all(challenge.state(pc.id, most) == "lost" for pc in campaign.party):
            right = _small(toned("too many failures", "failure"))
        else:
            is_loaded = isinstance(self._loaded, TryChallenge) and self._loaded.challenge == challenge.name
            skills = usual_skills(campaign, challenge)
            rolls: dict[str, Rolling] = {skill: TryChallenge((), challenge.name, skill) for skill in skills}
            right = self._best_of(rolls, loaded=is_loaded, subject="challenges", tip=about)
        yield self._first_line(challenge.name, items, name, right)
        if challenge.shared and (pooled := challenge.failures_of(0)):
            yield _wide_line(_small(toned(f"Failures, shared: {pooled} of {most}", "failure")))
        elif not is_won:
            yield from self._failures(challenge.failures.items())

    def _failures(self, failures: Iterable[tuple[int, int]]) -> Iterator[str]:
        cast = self._campaign.cast
        most = self._campaign.rules.numbers.most_failures
        if each := [f"{cast[who].name} {many} of {most}" for who, many in failures if many and who in cast]:
            yield _wide_line(_small(toned(f"Failures: {', '.join(each)}", "failure")))

    def _prepared(self, check: Prepared) -> Iterator[str]:
        campaign = self._campaign
        items = partial(menus.of_prepared, self._page, check)
        targets = {skill: check.target_of(skill) or campaign.scene.target for skill in check.skills}
        about = "\n".join(f"{skill}, {campaign.rules.describe(target)}" for skill, target in targets.items())
        name = self._name(check.name, items, "dices", tip=about)
        is_loaded = isinstance(self._loaded, RollCheck) and self._loaded.prepared == check.name
        rolls: dict[str, Rolling] = {skill: RollCheck((), skill, check.name) for skill in check.skills}
        yield self._first_line(check.name, items, name, self._best_of(rolls, loaded=is_loaded, tip=about))

    # Topics

    def _topic(self, scene: Scene, topic: Topic) -> Iterator[str]:
        items = partial(menus.of_topic, self._page, scene, topic)
        left = [fact for fact in topic.facts if not fact.dealt]
        true = sum(fact.true for fact in left)
        about = f"Still to be told: {true} true, and {len(left) - true} false"
        name = self._name(topic.name, items, "book-open", tip=about)
        is_loaded = isinstance(self._loaded, Investigate) and self._loaded.topic == topic.name
        rolls: dict[str, Rolling] = {each: Investigate(0, each, topic.name) for each in investigating(self._campaign)}
        right = self._best_of(rolls, loaded=is_loaded, subject="investigation") if rolls else ""
        yield self._first_line(topic.name, items, name, right)
        yield from self._told(scene, topic)
        if topic.findings and not all(fact.text for fact in topic.findings[-1].facts):
            yield _wide_line(_small("Fill the blanks, and the players can be shown these."))
        elif topic.findings:
            show = Link(menus.show_learned(self._page, topic), "They are not shown which is true", "accent")
            yield _wide_line(_small(self._links.anchor("Show the players what they were told", show)))

    def _told(self, scene: Scene, topic: Topic) -> Iterator[str]:
        """What the party was told, and which of it is true. A blank is a link to fill it."""
        places = [(number, place) for number, each in enumerate(topic.findings) for place in range(len(each.facts))]
        for number, place in places[-_MOST_TOLD:]:
            finding = topic.findings[number]
            fact = finding.facts[place]
            truth = toned("True:", "strong") if fact.true else toned("False:", "failure")
            text = toned(fact.text, "text")
            if not fact.text:
                fill = partial(_fill_blank, self._page, scene.id, topic, (number, place))
                text = self._links.anchor("Fill the blank", Link(fill, "Write what they were told", "accent"))
            who = ", ".join(filter(None, (finding.who, finding.source)))
            yield _wide_line(_small(f"{truth} {text} ({escape(who)})"))

    # The rest

    def _effect(self, effect: Effect) -> Iterator[str]:
        items = partial(menus.of_effect, self._page, effect)
        worth = describe_effect(effect).removeprefix(effect.name)
        name = self._name(effect.name, items, "cloud-fog") + _small(escape(worth))
        yield self._first_line(effect.name, items, name, "")

    def _offers(self) -> Iterator[str]:
        """The last lines: the set questions, and the way to add to the list."""
        campaign = self._campaign
        gap = theme.em(0.6)
        for skill in menus.question_skills(campaign) if campaign.party else ():
            about = f"Each PC may roll for one in a {campaign.rules.questions[skill].period}"
            link = self._opens(partial(self._questions, skill), about, "muted", "message-circle-question-mark")
            yield _wide_line(self._links.anchor(f"Ask a {skill} question", link), gap)
            gap = 0
            for asked in campaign.scene.asked:
                if asked.skill == skill and asked.who in campaign.cast:
                    yield _wide_line(_small(escape(f"{campaign.cast[asked.who].name} asked: {asked.question}")))
        about = "A lock, a hidden thing, a trap, a prepared check, a topic or an effect"
        add = self._opens(partial(menus.additions, self._page), about, "muted", "plus")
        yield _wide_line(self._links.anchor("Add to this room", add), gap)

    def _questions(self, skill: str) -> Iterator[MenuItem]:
        """The questions for the selected PC, or else the best who has one left, and then the same for the others."""
        page = self._page
        prospects = Prospects(page.campaign)

        def title(pc: Character) -> str:
            prospect = prospects.of(Ask(pc.id, skill, 1))
            if prospect.chance is None:
                return prospect.objection
            return f"{short(pc.name)} asks · {percent(prospect.chance)}"

        able = may_ask(page.campaign, skill)
        asker = page.session.pc
        if able and asker not in able:
            asker = able[0]
        if asker:
            yield Chip(title(asker), None)
        yield from menus.of_questions(page, skill, asker)
        yield None
        yield from (Submenu(title(pc), menus.of_questions(page, skill, pc)) for pc in able if pc != asker)


def _fill_blank(page: Page, scene: int, topic: Topic, at: tuple[int, int]) -> None:
    from ...forms.scene import fill_blank

    fill_blank(page, scene, topic, at)


def _heading(title: str) -> str:
    style = f"padding-top: {theme.em(0.3)}px"
    return f'<tr><td style="{style}"><p class="section">{title}</p></td></tr>'


def _cell_style(top: int = 0) -> str:
    return f"padding: {top + 1}px 0 2px {theme.em(ICON_SPACE)}px"


def _line(left: str, right: str, menu: str = "") -> str:
    """A line with something at its right. It is a table of its own, so that one long link narrows no other line."""
    return (
        f'<tr><td><table width="100%" cellspacing="0"><tr><td style="{_cell_style()}">{left}</td>'
        f'<td align="right" style="padding: 1px 0 2px 8px; white-space: nowrap">{right}</td>'
        f'<td align="right" width="{theme.em(2)}" style="padding-top: 1px">{menu}</td></tr></table></td></tr>'
    )


def _wide_line(html: str, top: int = 0) -> str:
    return f'<tr><td style="{_cell_style(top)}">{html}</td></tr>'


def _small(html: str) -> str:
    return f'<span style="font-size: {theme.em(0.92)}px; color: {theme.colour("muted").name()}">{html}</span>'


def _pips(done: int, needed: int) -> str:
    """Progress, such as ●●○, to follow a name."""
    if needed > _MOST_PIPS:
        return " " + _small(f"{done}&nbsp;of&nbsp;{needed}")
    done = min(done, needed)
    return "&nbsp; " + toned("●" * done, "accent") + toned("○" * (needed - done), "muted")
