"""The part of a stat block that lists powers, spells and traits, with their uses."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.features.fight import aiming, uses
from gmscreen.features.fight.recharging import SetUses, SpendUse
from gmscreen.features.fight.spells import CastSpell
from gmscreen.features.fight.uses import UseTally
from gmscreen.formatting import signed
from gmscreen.model.powers import Casting, KnownSpell, Multiattack, Power, PowerSection, Spell, Uses
from gmscreen.names import fold
from gmscreen.prose.checks import WrittenCheck
from gmscreen.table import targeting

from ...widgets import power_words
from ...widgets.buttons import Act, Chip, pop_menu
from ...widgets.links import Link, Links
from ...widgets.page import Page
from .markup import SPACE, heading, line, pill, plain, small
from .rolls import BlockRolls, has_dc

_SECTIONS: dict[PowerSection, str] = {
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "lair": "Lair actions",
}
_MOST_PIPS = 6
CAST_IT = "Cast it"


class OpenSpell(NamedTuple):
    """A spell whose text is shown, and the act that casts it if a click has not loaded it already."""

    spell: Spell
    dc: int | None
    cast: Act | None


class Folds(NamedTuple):
    """What is unfolded in the block, and the ways to change that."""

    power: str
    spell: OpenSpell | None
    flip_power: Callable[[str], object]
    choose_spell: Callable[[str, Power | None], object]  # by name, with any power that pays for it
    recent: dict[str, Act]  # the spells that were lately cast from the library, by name


class PowerList:
    """Writes the sections. `linked` gives a text's HTML with its dice and DCs as links."""

    def __init__(self, page: Page, rolls: BlockRolls, links: Links, folds: Folds, linked: Callable[[str], str]) -> None:
        self._page = page
        self._rolls = rolls
        self._who = rolls.who
        self._links = links
        self._folds = folds
        self._linked = linked
        self._repertoire = page.campaign.repertoire(rolls.who)
        use = targeting.power_use(page.campaign, page.session.roll)
        self._loaded = use if use and use.who == rolls.who.id else None

    def sections(self, aim: Callable[[], str]) -> Iterator[str]:
        """`aim` writes the link that names the target."""
        repertoire = self._repertoire
        campaign = self._page.campaign
        actions = self._in("action")
        if (target := aim()) or actions:
            yield line(heading("Actions" if actions else "Attacks"), target, above=1)
        yield from map(self._multiattack, repertoire.multiattacks)
        yield from map(self._power, actions)
        yield from self._spells(repertoire.casting)
        sections: dict[PowerSection, str] = {"bonus": campaign.rules.lesser_actions, **_SECTIONS}
        for section, title in sections.items():
            pips = self._pips(uses.legendary_tally(campaign, self._who)) if section == "legendary" else ""
            if pips or self._in(section):
                yield line(heading(title), pips, above=1)
            yield from map(self._power, self._in(section))
        yield from self._traits()

    def _in(self, section: PowerSection) -> list[Power]:
        return [power for power in self._repertoire.powers if power.section == section]

    def _traits(self) -> Iterator[str]:
        traits = self._in("trait")
        resistance = uses.resistance_tally(self._page.campaign, self._who)
        if resistance.most and not any(map(_is_resistance, traits)):
            traits.insert(0, Power(resistance.name, "It may turn a failed save into a success.", "trait"))
        if traits:
            yield line(heading("Traits"), above=1)
        yield from map(self._power, traits)

    # Powers

    def _row(self, name: str, act: Act, tip: str, *, is_lit: bool = False, tone: str = "text") -> str:
        return self._links.anchor(name, Link(act, tip, tone, loaded=is_lit, look="row"), f"<b>{escape(name)}</b>")

    def _multiattack(self, multiattack: Multiattack) -> str:
        loaded = self._loaded
        act = partial(self._page.attempt, partial(self._rolls.load_multiattack, multiattack))
        name = self._row(multiattack.name, act, multiattack.text or "Make these attacks, one after another")
        if loaded and (loaded.then or loaded.made):
            place = f"attack {loaded.made + 1} of {loaded.made + 1 + len(loaded.then)}"
            if len(multiattack.powers) == loaded.made + 1 + len(loaded.then):
                return line(name, small(place, "accent"))
        return line(name, small(power_words.of_multiattack(multiattack)))

    def _power(self, power: Power) -> str:
        page = self._page
        loaded = self._loaded
        is_rolled = targeting.is_rolled(page.campaign, self._who, power)
        is_loaded = loaded is not None and (loaded.paid_with or loaded.power).name == power.name
        why_not = uses.why_not(page.campaign, self._who, power)
        act = partial(page.attempt, partial(self._rolls.load_power, power))
        if aiming.casts(page.campaign, self._who, power):
            is_rolled = True
            act = partial(page.attempt, partial(self._folds.choose_spell, power.makes, power))
        name = self._row(
            power.name,
            act if is_rolled else partial(self._folds.flip_power, power.name),
            "\n".join(filter(None, (why_not, power.text))),
            is_lit=is_loaded,
            tone="muted" if why_not else "text",
        )
        if power.section == "legendary" and power.cost > 1:
            name += f" {small(f'costs {power.cost}')}"
        shown = aiming.as_it_stands(page.campaign, self._who, power)
        summary = power_words.of_power(page.campaign.rules, shown) or ("" if power.makes == power.name else power.makes)
        has_text = bool(power.text) and (is_loaded or self._folds.power == power.name or power.is_unread)
        right = " ".join(filter(None, ("" if has_text and power.uses else small(summary), self._uses(power))))
        if not has_text:
            return line(name, right)
        if is_rolled and not power.is_unread and (power.save or not has_dc(power.text)):
            return line(name, right, under=plain(power.text))
        under = self._linked(power.text)
        if not is_rolled and (power.uses or power.section == "legendary"):
            use = Link(page.play_on_click(SpendUse(self._who.id, power)), "Count one use of it", "accent")
            under += f" {self._links.anchor('Use it', use)}"
        return line(name, right, under=under)

    def _uses(self, power: Power) -> str:
        resistance = uses.resistance_tally(self._page.campaign, self._who)
        if _is_resistance(power) and resistance.most:
            return self._pips(resistance)
        if power.uses is None:
            return ""
        tally = uses.tally_of(self._who, power.name, power.uses)
        about = power_words.of_uses(power.uses)
        if power.uses.per != "recharge" or tally.most > 1:
            return self._pips(tally, about)
        words = "Ready" if tally.left else "Spent"
        tip = f"{about}. Click to mark it as {'spent' if tally.left else 'ready'}."
        link = Link(self._setting(tally, 1 - tally.left), tip, "strong" if tally.left else "weak", look="pill")
        return SPACE + self._links.anchor(f"{power.name}: {words}", link, pill(words))

    def _setting(self, tally: UseTally, left: int) -> Act:
        return self._page.play_on_click(SetUses(self._who.id, tally.name, left))

    def _pips(self, tally: UseTally, about: str = "") -> str:
        """A click on a full pip spends a use, and one on an empty pip gives it back."""
        state = f"{tally.name}: {tally.left} of {tally.most} left"
        if tally.most > _MOST_PIPS:
            amounts = [Chip(f"{n} left", self._setting(tally, n), n == tally.left) for n in range(tally.most + 1)]
            link = Link(partial(pop_menu, self._page, amounts), f"{state}. Click to set it.", "accent")
            return self._links.anchor(f"{tally.left} of {tally.most}", link)
        pips = []
        for place in range(tally.most):
            is_left = place < tally.left
            tip = "\n".join(filter(None, (state, about, "Click to spend one" if is_left else "Click to give one back")))
            act = self._setting(tally, tally.left + (-1 if is_left else 1))
            link = Link(act, tip, "accent" if is_left else "muted", look="pip")
            pips.append(self._links.anchor(f"{tally.name}: use {place + 1}", link, SPACE * 4))
        return "".join(pips)

    # Spells

    def _spells(self, casting: Casting | None) -> Iterator[str]:
        opened = self._folds.spell
        has_list = casting is not None and bool(casting.spells or casting.slots)
        if has_list or opened or self._folds.recent:
            shift = aiming.attack_shift(self._page.campaign, self._who, ranged=True)
            yield line(heading("Spells"), small(_casting_figures(casting, shift)), above=1)
        if casting:
            yield from self._spell_lines(casting)
        if recent := self._folds.recent:
            anchors = (self._links.anchor(name, Link(act, f"Cast {name} again")) for name, act in recent.items())
            yield line(f"{small('Lately')}{SPACE} {', '.join(anchors)}")
        counted = (each for each in (casting.spells if casting else ()) if each.uses)
        if opened and not (opened.cast is None and any(map(self._is_open, counted))):
            yield self._open_spell(opened)

    def _spell_lines(self, casting: Casting) -> Iterator[str]:
        if at_will := [each for each in casting.spells if not each.uses and not (each.takes_slot and each.level)]:
            yield line(f"{small('At will')}{SPACE} {self._spell_links(at_will)}")
        slotted = [each for each in casting.spells if not each.uses and each.takes_slot and each.level]
        for level in sorted({*range(1, len(casting.slots) + 1), *(each.level or 0 for each in slotted)}):
            known = [each for each in slotted if each.level == level]
            pips = self._pips(uses.slot_tally(self._page.campaign, self._who, level))
            if known or pips:
                yield line(f"{small(f'Level{chr(160)}{level}')}{SPACE} {self._spell_links(known)}", pips)
        for each in casting.spells:
            if each.uses:
                yield self._counted_spell(each, each.uses)

    def _is_open(self, known: KnownSpell) -> bool:
        opened = self._folds.spell
        return opened is not None and fold(opened.spell.name) == fold(known.name)

    def _choosing(self, known: KnownSpell) -> Act:
        return partial(self._page.attempt, partial(self._folds.choose_spell, known.name, None))

    def _counted_spell(self, known: KnownSpell, its_uses: Uses) -> str:
        """A spell with uses of its own is a whole row, as a power is, and shows its text while it is loaded."""
        opened = self._folds.spell
        tally = uses.tally_of(self._who, known.name, its_uses)
        text = opened.spell.text if opened and opened.cast is None and self._is_open(known) else ""
        tone = "text" if tally.left else "muted"
        name = self._row(
            known.name, self._choosing(known), f"Cast {known.name}", is_lit=self._is_open(known), tone=tone
        )
        spell = self._page.session.game.library.spell(known.name)
        dc = f"DC {known.dc}" if known.dc else ""
        figures = " · ".join(filter(None, (dc, self._results(spell) if spell else "")))
        pips = self._pips(tally, power_words.of_uses(its_uses))
        return line(name, f"{small(figures)}{SPACE}{pips}", under=plain(text))

    def _results(self, spell: Spell) -> str:
        """A spell's dice and conditions, as this caster casts it."""
        if spell.power is None:
            return ""
        try:
            return power_words.of_results(CastSpell(self._who.id, spell).power_roll(self._page.campaign).power)
        except Refusal:  # The caster lacks a figure that it needs.
            return ""

    def _spell_links(self, spells: list[KnownSpell]) -> str:
        anchors = []
        for each in spells:
            link = Link(self._choosing(each), f"Cast {each.name}", loaded=self._is_open(each))
            anchors.append(self._links.anchor(each.name, link))
        return ", ".join(anchors)

    def _open_spell(self, opened: OpenSpell) -> str:
        spell = opened.spell
        about = small(power_words.of_level(spell))
        if opened.cast is None:
            loaded = self._loaded
            if results := loaded and power_words.of_results(loaded.power):
                about = small(f"{results} · {power_words.of_level(spell)}")
            name = self._row(spell.name, partial(self._folds.flip_power, ""), "Fold its text", is_lit=bool(loaded))
            return line(name, about, under=plain(spell.text))
        name = self._row(spell.name, partial(self._folds.flip_power, ""), "Fold its text")
        cast = Link(opened.cast, "Count its use and its concentration. What it does is left to you", "accent")
        steps = [self._links.anchor(CAST_IT, cast)]
        if opened.dc is not None and (save := power_words.save_of(self._page.rules, spell)):
            link = self._rolls.dc(WrittenCheck(0, 0, opened.dc, (save,)))
            steps += [self._links.anchor(f"{save} DC {opened.dc}", link)] if link else []
        return line(name, about, under=f"{' · '.join(steps)}<br>{self._linked(spell.text)}")


def _is_resistance(power: Power) -> bool:
    return fold(power.name).startswith(fold(uses.LEGENDARY_RESISTANCE))


def _casting_figures(casting: Casting | None, attack_shift: int) -> str:
    if casting is None:
        return ""
    dc = "" if casting.dc is None else f"DC {casting.dc}"
    if dc and casting.dc_level is not None:
        dc += f" at level {casting.dc_level}"
    attack = "" if casting.attack is None else f"{signed(casting.attack + attack_shift)} to hit"
    return " · ".join(filter(None, (dc, attack)))
