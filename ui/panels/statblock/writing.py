"""The stat block as a page of HTML: the numbers, the powers, the skills, and then the whole text."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.formatting import amount, signed
from gmscreen.rules.kin import is_lent

from ... import theme
from ...widgets import power_words
from ...widgets.buttons import Act
from ...widgets.links import Link, Links, styled_page, toned, unbroken, without_overlaps
from ...widgets.page import Page
from ...widgets.text import short
from . import markup
from .powers import Folds, PowerList
from .rolls import BlockRolls

_MOST_SKILLS = 12
_NO_BLOCK = "No stat block yet. Paste or type one with the pencil above, or give an attack bonus below."


class BlockActs(NamedTuple):
    """What the page's own links do."""

    choose_target: Act
    flip_text: Act
    cast: Act
    add_power: Act


class BlockPage:
    """Writes one page, and collects its links in `links`."""

    def __init__(self, page: Page, rolls: BlockRolls, acts: BlockActs, folds: Folds) -> None:
        self.links = Links()
        self._campaign = page.campaign
        self._rolls = rolls
        self._who = rolls.who
        self._acts = acts
        self._repertoire = page.campaign.repertoire(rolls.who)
        self._powers = PowerList(page, rolls, self.links, folds, self._linked)

    def html(self, *, is_text_open: bool) -> str:
        parts = [self._numbers(), self._pills(), *self._powers.sections(self._aim), *self._skills()]
        if self._who.notes:
            parts += [markup.line(markup.heading("Notes"), above=1), f"<p>{self._linked(self._who.notes)}</p>"]
        text = self._campaign.block_of(self._who)
        if not (text or self._repertoire.powers or self._repertoire.casting):
            parts.append(f'<p style="margin-top: {theme.em(1)}px">{toned(_NO_BLOCK, "muted")}</p>')
        parts.append(self._foot(has_text=bool(text), is_text_open=is_text_open))
        if text and is_text_open:
            parts.append(f"<p>{self._linked(text)}</p>")
        return styled_page(f'<div style="font-size: {theme.em(1)}px">{"".join(parts)}</div>')

    def _foot(self, *, has_text: bool, is_text_open: bool) -> str:
        anchor = self.links.anchor
        acts = self._acts
        fold = ""
        if has_text:
            sign = "▾" if is_text_open else "▸"
            link = Link(acts.flip_text, "The stat block as it was written", "muted", sign, look="bare")
            fold = anchor("Fold the text" if is_text_open else "The whole text", link)
        cast = anchor("Cast a spell…", Link(acts.cast, "Any spell of the library", "accent", look="bare"))
        add = anchor("Add a power…", Link(acts.add_power, "An attack, or a power with a save", "accent", look="bare"))
        more = f"{cast}{markup.SPACE * 4}{add}"
        return markup.line(fold, more, above=1) if fold else markup.line(more, above=1)

    def _pills(self) -> str:
        """What it withstands, and whether its figures are a stand-in."""
        kind = self._campaign.kind_of(self._who)
        traits = power_words.of_traits(self._campaign.rules, self._repertoire)
        pills = [(words, "muted", "The app applies it") for words in traits]
        if kind and kind.particulars.is_stand_in:
            pills.insert(0, ("Stand-in", "weak", "These figures are the app’s own, and no rulebook’s"))
        anchors = [
            self.links.anchor(words, Link(self._acts.flip_text, tip, tone, look="pill"), markup.pill(words))
            for words, tone, tip in pills
        ]
        style = f"margin-top: {theme.em(0.5)}px; margin-bottom: 0"
        return f'<p style="{style}">{f"{markup.SPACE} ".join(anchors)}</p>' if anchors else ""

    def _numbers(self) -> str:
        """The defences, hit points, speed and saves as they are now."""
        campaign = self._campaign
        body = self._who.body
        defences = {name: campaign.defence(self._who, name) for name in campaign.rules.defences}
        figures = {name: markup.large(value) for name, value in defences.items() if value is not None}
        if body.max_hit_points is not None:
            now = signed(body.hit_points or 0).removeprefix("+")
            figures["Hit points"] = f"{markup.large(now)} {markup.small(f'of {body.max_hit_points}')}"
        figures["Speed"] = f"{markup.large(amount(campaign.speed(self._who)))} {markup.small('ft')}"
        saves = self._saves()
        if len(saves) <= 1:  # The defences that stand for saves take their row.
            others = {name: figures.pop(name) for name in list(defences)[1:] if name in figures}
            if not others:
                return markup.figures(figures | saves)
            return markup.figures(figures) + markup.figures(others | saves, above=0.5)
        return markup.figures(figures) + markup.figures({"Saves": "", **saves}, above=0.5)

    def _saves(self) -> dict[str, str]:
        rules = self._campaign.rules
        figures = {}
        for save in rules.saves:
            if save not in rules.defences:
                # Six saves have room only under their abilities' short names.
                name = rules.ability_shorts[rules.skill(save).ability or ""] if " " in save else save
                modifier = signed(self._campaign.modifier(self._who, save))
                figures[name] = self.links.anchor(modifier, self._rolls.own_check(save))
        return figures

    def _aim(self) -> str:
        target = self._rolls.target
        if target is None:
            return ""
        armor = self._campaign.defence(target)
        words = f"at {short(target.name)}" + ("" if armor is None else f" · AC {armor}")
        return self.links.anchor(
            f"{words} ▾", Link(self._acts.choose_target, "Choose the target", "muted", look="bare")
        )

    def _skills(self) -> Iterator[str]:
        """An export has every skill of its game, so only the best are given."""
        rules, sheet = self._campaign.rules, self._who.sheet
        skills = [skill for skill in sheet.skills if skill not in rules.saves and not is_lent(rules, sheet, skill)]
        modifiers = {skill: self._campaign.modifier(self._who, skill) for skill in skills}
        best = sorted(skills)
        if len(best) > _MOST_SKILLS:
            best.sort(key=lambda skill: -modifiers[skill])
            best = [skill for skill in best[:_MOST_SKILLS] if modifiers[skill] > 0]
        if best:
            yield markup.line(markup.heading("Skills" if len(best) == len(skills) else "Best skills"), above=1)
            anchors = (
                self.links.anchor(f"{each} {signed(modifiers[each])}", self._rolls.own_check(each)) for each in best
            )
            yield f"<p>{', '.join(anchors)}</p>"

    def _linked(self, text: str) -> str:
        parts = []
        done = 0
        for each in without_overlaps(self._rolls.placed_in(text)):
            words = text[each.start : each.end]
            parts.append(markup.plain(text[done : each.start]))
            parts.append(self.links.anchor(" ".join(words.split()), each.link, unbroken(words, words)))
            done = each.end
        return "".join(parts) + markup.plain(text[done:])
