"""The stat block as a page of HTML: the numbers, a line for each action, the skills, and then the whole text."""

from collections.abc import Iterator
from html import escape

from gmscreen.formatting import amount, signed
from gmscreen.model.campaign import Campaign
from gmscreen.prose.actions import Harm, WrittenAction, conditions_given, find_actions, find_multiattack

from ... import theme
from ...widgets.buttons import Act
from ...widgets.links import Link, Links, styled_page, toned, unbroken, without_overlaps
from ...widgets.text import short
from .rolls import BlockRolls

_MOST_SKILLS = 12
_NO_BLOCK = "No stat block yet. Paste or type one with the pencil above, or give an attack bonus below."


def _small(text: str) -> str:
    return f'<span style="font-size: {theme.em(0.92)}px; color: {theme.colour("muted").name()}">{escape(text)}</span>'


def _large(text: object) -> str:
    return f'<b style="font-size: {theme.em(1.3)}px">{text}</b>'


def _plain(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _heading(text: str) -> str:
    style = f"font-size: {theme.em(0.85)}px; color: {theme.colour('muted').name()}; letter-spacing: 0.6px"
    return f'<span style="{style}">{text.upper()}</span>'


def _line(left: str, right: str = "", above: float = 0.6) -> str:
    """A line with one part at each side."""
    cells = f'<td>{left}</td><td align="right">{right}</td>'
    return f'<table width="100%" cellspacing="0" style="margin-top: {theme.em(above)}px"><tr>{cells}</tr></table>'


def _figures(by_name: dict[str, str], above: float = 0) -> str:
    """A row of figures, each under its name."""
    gap = f'style="padding-right: {theme.em(1.2)}px; white-space: nowrap"'
    names = "".join(f"<td {gap}>{_small(name)}</td>" for name in by_name)
    values = "".join(f"<td {gap}>{value}</td>" for value in by_name.values())
    return f'<table cellspacing="0" style="margin-top: {theme.em(above)}px"><tr>{names}</tr><tr>{values}</tr></table>'


class BlockPage:
    """Writes one page, and collects its links in `links`."""

    def __init__(self, campaign: Campaign, rolls: BlockRolls) -> None:
        self.links = Links()
        self._campaign = campaign
        self._rolls = rolls
        self._who = rolls.who

    def html(self, choose_target: Act, flip_text: Act, *, is_text_open: bool) -> str:
        parts = [self._numbers(), *self._actions(choose_target), *self._skills()]
        if self._who.notes:
            parts += [_line(_heading("Notes"), above=1), self._linked(self._who.notes)]
        if self._who.block:
            words = "Fold the text" if is_text_open else "The whole text"
            link = Link(
                flip_text, "The stat block as it was written", "muted", "▾" if is_text_open else "▸", look="bare"
            )
            parts.append(_line(self.links.anchor(words, link), above=1))
            parts.append(self._linked(self._who.block) if is_text_open else "")
        else:
            parts.append(f'<p style="margin-top: {theme.em(1)}px">{toned(_NO_BLOCK, "muted")}</p>')
        return styled_page(f'<div style="font-size: {theme.em(1)}px">{"".join(parts)}</div>')

    def _numbers(self) -> str:
        """The defences, hit points, speed and saves as they are now."""
        campaign = self._campaign
        body = self._who.body
        defences = {name: campaign.defence(self._who, name) for name in campaign.rules.defences}
        figures = {name: _large(value) for name, value in defences.items() if value is not None}
        if body.max_hit_points is not None:
            now = signed(body.hit_points or 0).removeprefix("+")
            figures["Hit points"] = f"{_large(now)} {_small(f'of {body.max_hit_points}')}"
        figures["Speed"] = f"{_large(amount(campaign.speed(self._who)))} {_small('ft')}"
        saves = self._saves()
        if len(saves) <= 1:
            return _figures(figures | saves)
        return _figures(figures) + _figures({"Saves": "", **saves}, above=0.5)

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

    def _actions(self, choose_target: Act) -> Iterator[str]:
        aim = ""
        if target := self._rolls.target:
            armor = self._campaign.defence(target)
            words = f"at {short(target.name)}" + ("" if armor is None else f" · AC {armor}")
            aim = self.links.anchor(f"{words} ▾", Link(choose_target, "Choose the target", look="bare"))
        actions = find_actions(self._who.block)
        if actions or aim:
            yield _line(_heading("Actions" if actions else "Attacks"), aim, above=1)
        if multiattack := find_multiattack(self._who.block):
            yield _line(f"<b>Multiattack</b> {_small(multiattack)}")
        for action in actions:
            yield _line(*self._action(action))

    def _action(self, action: WrittenAction) -> tuple[str, str]:
        """The name, which loads the action's first roll, and then its attacks, damage, saves and conditions."""
        name, bracket, limit = action.title.partition(" (")
        if action.attacks:
            weapon = action.attacks[0].name
            name = f"{name} × {weapon}" if name else weapon[:1].upper() + weapon[1:]
        first = len(self.links.all)
        details = " ".join(self._details(action))
        rolls = self.links.all[first:]
        title = f"<b>{escape(name)}</b>"
        if rolls:
            # A power may name its damage before its save, and only the save has a chance.
            main = rolls[0] if action.attacks else next((link for link in rolls if link.badge), rolls[0])
            title = self.links.anchor(name, main._replace(tone="text", badge="", look="bare", loaded=False), title)
        return title + (f"<br>{_small(limit.removesuffix(')'))}" if bracket else ""), details

    def _details(self, action: WrittenAction) -> Iterator[str]:
        anchor = self.links.anchor
        rolls = self._rolls
        for attack in action.attacks:
            against = "" if attack.defence == "AC" else f" vs. {attack.defence}"
            yield anchor(f"{signed(attack.bonus)}{against}", rolls.attack(attack))
        damage = action.attacks[0].damage.partition("+")[0] if action.attacks else ""
        if damage.isdigit():
            yield anchor(f"{damage} damage", rolls.dice(damage, is_damage=True))
        for part in action.effects:
            if isinstance(part, Harm):
                dice, is_damage = part.dice
                if part.joiner:
                    yield _small(part.joiner)
                yield anchor(dice.expression, rolls.dice(dice.expression, is_damage))
                yield _small(f"{part.kind} {part.condition}".strip())
            else:
                words = f"{part.skills[0].removesuffix(' save')} DC {part.dc}"
                link = rolls.dc(part)
                yield anchor(words, link) if link else _small(words)
        if rolls.target:
            for name in conditions_given(action.text, (each.name for each in self._campaign.rules.conditions.values())):
                yield anchor(name, rolls.condition(name, rolls.target))

    def _skills(self) -> Iterator[str]:
        """An export has every skill of its game, so only the best are given."""
        skills = [skill for skill in self._who.sheet.skills if skill not in self._campaign.rules.saves]
        modifiers = {skill: self._campaign.modifier(self._who, skill) for skill in skills}
        best = sorted(sorted(skills, key=lambda skill: -modifiers[skill])[:_MOST_SKILLS])
        if best:
            yield _line(_heading("Skills" if len(best) == len(skills) else "Best skills"), above=1)
            anchors = (
                self.links.anchor(f"{each} {signed(modifiers[each])}", self._rolls.own_check(each)) for each in best
            )
            yield f"<p>{', '.join(anchors)}</p>"

    def _linked(self, text: str) -> str:
        parts = []
        done = 0
        for each in without_overlaps(self._rolls.placed_in(text)):
            words = text[each.start : each.end]
            parts.append(_plain(text[done : each.start]))
            parts.append(self.links.anchor(" ".join(words.split()), each.link, unbroken(words, words)))
            done = each.end
        return f"<p>{''.join(parts)}{_plain(text[done:])}</p>"
