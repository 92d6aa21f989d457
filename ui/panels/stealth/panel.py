"""The hiders, their watchers, and the five ways to be found."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from gmscreen.engine.rolling import Rolling
from gmscreen.features.stealth import overview
from gmscreen.features.stealth.overview import DiscoveryRisk, Lookout
from gmscreen.features.stealth.sneaking import Hide, Search
from gmscreen.formatting import percent
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.names import listed

from ... import theme
from ...session import Session
from ...widgets.arranging import boxed, column, row
from ...widgets.board import INSET, Board, BoardTile
from ...widgets.buttons import Button, Chip, MenuItem, Submenu, adding, pop_menu
from ...widgets.page import Panel
from ...widgets.text import RIGHT, Text, section, short
from ...widgets.tracking import Guidance, KeptOdds, inset
from .actions import ActionRow, ActionRows
from .hiders import HiderFace, MoreFace, badges
from .menus import StealthMenus, ids_of
from .watchers import Watchers, warning_tone

_FIXED_HEIGHT = 22.5  # of all but the two lists, in heights of the text
_ROW_HEIGHT = 2.7
_NAME_LETTERS = 14  # of a name in a small heading


class StealthPanel(Panel):
    """It follows the selection. Of several hiders, the watchers are set against the one who is easiest to find."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._menus = StealthMenus(self)
        self._odds = KeptOdds(self, self._fill)
        self._scrolled_for: tuple[int, ...] = ()
        self._no_hider = Guidance(self)
        self._no_watcher = Guidance(self)
        self._hiders = Board("Hiders", (1.9, 2.3), scrolls=True)
        someone = Button("Someone hides", self._choose_hider, "A PC, an NPC or the whole party", "quiet", "plus")
        self._chance_heading = section(align=RIGHT)
        self._watchers = Watchers(self, self._menus.of_watcher)
        self._bars_note = Text(tone="muted", scale=0.85)
        self._actions_heading = section()
        self._actions = ActionRows()
        self._sneak = boxed(
            column(
                (self._hiders, 1),
                row(someone, 1),
                inset(section("Watchers"), (self._chance_heading, 1), top=6),
                self._no_watcher,
                self._watchers.line_label,
                (self._watchers, 2),
                inset((self._bars_note, 1)),
                0,
                inset((self._actions_heading, 1), top=6),
                self._actions,
                gap=1,
            )
        )
        self.frame.setContentsMargins(14 - INSET, 0, 14 - INSET, 10)
        self.lay_out(self._no_hider, (self._sneak, 999), 1)
        self.body.setSpacing(0)

    def menu(self) -> Iterable[MenuItem]:
        return self._menus.whole()

    def lead(self) -> None:
        self.session.load_usual(Area.STEALTH)

    def watches(self) -> object:
        roll = self.session.roll
        return (
            overview.sneak_basis(self.campaign),
            self.session.ids,
            roll if roll and roll.area is Area.STEALTH else None,
        )

    def refresh(self) -> None:
        self._odds.refresh(overview.sneak_basis(self.campaign))

    def _fill(self) -> None:
        hiders = self._menus.hiders
        self._sneak.setVisible(bool(hiders))
        if not hiders:
            self._no_hider.ask_for("a PC", "Nobody is here to hide.")
            return
        self._no_hider.hide()
        # It takes the room that this cast could need. The actions then neither move with a roll nor drift far down.
        self._sneak.setMaximumHeight(theme.em(_FIXED_HEIGHT + _ROW_HEIGHT * max(4, len(self.campaign.present))))
        self._fill_hiders(hiders)
        self._fill_watchers(hiders)
        if hidden := self._menus.hidden_among(hiders):
            self._fill_risks(hidden)
        else:
            self._fill_ways_to_hide(hiders)

    def _chance_of(self, roll: Rolling) -> Fraction | None:
        """The chance of the loaded roll counts the options that the roller has given it."""
        loaded = self.session.roll
        return self._odds.get(overview.chance_of, loaded if loaded and self.session.holds(roll) else roll)

    def _attempt_to_hide(self, hiders: Sequence[Character]) -> Hide:
        roll = self.session.roll
        return roll if isinstance(roll, Hide) and roll.who == ids_of(hiders) else Hide(ids_of(hiders))

    # Hiders

    def _fill_hiders(self, selected: Sequence[Character]) -> None:
        campaign = self.campaign
        ids = ids_of(selected)
        shown = overview.followed(campaign, selected)
        self._hiders.fill([self._hider_row(who, who.id in ids) for who in shown], (0, theme.em(1.7)))
        if ids != self._scrolled_for:
            self._scrolled_for = ids
            self._hiders.scrollTo(self._hiders.model().index(shown.index(selected[0]), 0))

    def _hider_row(self, who: Character, is_selected: bool) -> list[BoardTile]:
        place = " ".join(self.campaign.position(who).place.split())
        face = HiderFace(who.name, place and f"last seen {place}", badges(self.campaign, who), is_selected)
        about = f"The last known place, cover and all else for {who.name}"
        more = BoardTile(MoreFace(f"Menu of {who.name}"), partial(self._open_hider_menu, who), about)
        return [BoardTile(face, partial(self._select, who.id), face.spoken), more]

    def _select(self, who: int) -> None:
        if adding():
            self.session.toggle(who)
        else:
            self.session.select([who])

    def _open_hider_menu(self, who: Character) -> None:
        self._hiders.drop_menu(self._menus.of_hiders([who]))

    def _choose_hider(self) -> None:
        pop_menu(self, self._menus.who_hides())

    # Watchers

    def _fill_watchers(self, hiders: Sequence[Character]) -> None:
        campaign = self.campaign
        rules = campaign.rules.stealth
        hider = overview.most_at_risk(campaign, hiders)
        hide = self._attempt_to_hide(hiders)
        totals = overview.totals_to_beat(campaign, hider)
        lookouts = overview.lookouts(campaign, hider, keeps_still=rules.still in hide.stances)
        notices = None if totals else self._odds.get(overview.notice_chances, hide.rolled_by(hider.id))

        def chance_of(lookout: Lookout) -> Fraction | None:
            if lookout.search:
                return self._chance_of(lookout.search)
            return notices.get(lookout.who.id) if notices else None

        self._watchers.put(hider, totals, lookouts, chance_of)
        self._watchers.line_label.setVisible(bool(lookouts))
        name = short(hider.name, _NAME_LETTERS)
        if not lookouts:
            self._chance_heading.put("")
            self._bars_note.put("")
            self._no_watcher.ask_for("an NPC" if hider.with_party else "a PC", "Nobody is watching.")
            return
        self._no_watcher.hide()
        self._chance_heading.put(f"A search finds {name}" if totals else f"Would notice {name}")
        if rules.observers_roll:
            self._bars_note.put(f"Bars show {listed(rules.all_senses)} if they roll {campaign.rules.numbers.passive}.")
        else:
            self._bars_note.put(f"Bars show passive {listed(rules.all_senses)}.")

    # Actions

    def _fill_ways_to_hide(self, hiders: Sequence[Character]) -> None:
        campaign = self.campaign
        rules = campaign.rules.stealth
        hide = self._attempt_to_hide(hiders)
        chip = self._menus.starts("Hide", hide, "Load the roll to become hidden")._replace(icon="eye-off")
        consequence = "and is hidden" if len(hiders) == 1 else "and all are hidden"
        if rules.hide_dc is not None:
            consequence = f"at DC {rules.hide_dc}"
        if any(reason for who in hiders for reason in rules.objections(None, campaign.position(who).cover)):
            rows = [ActionRow(chip, "needs better cover")]
        else:
            rows = [self._with_chance(chip, consequence, hide)]
        rows.append(self._cover_row("Cover", "shield", hiders))
        if rules.stances:
            stances = partial(self._offer, partial(self._menus.stances, hiders))
            how = Chip("Way of hiding", stances, tip="Still, fast, running, or after a diversion", icon="footprints")
            rows.append(ActionRow(how, listed(hide.stances) if hide.stances else "moving slowly"))
        self._actions_heading.put(f"{self._called(hiders)} can try to hide")
        self._actions.fill(rows)

    def _fill_risks(self, hidden: Sequence[Character]) -> None:
        campaign = self.campaign
        exposed = self._menus.exposed_among(hidden)
        if exposed:
            first = self._row(overview.ending_action(campaign, exposed), "flag")
        else:
            first = self._row_for_one(overview.moving, "move-right", hidden)
        rows = [
            first,
            self._cover_row("Loses cover", "shield-off", hidden),
            self._row(overview.making_noise(campaign, hidden), "volume-2"),
            self._attack_row(hidden),
            self._row_for_one(overview.being_sought, "scan-search", hidden),
        ]
        if exposed:
            self._actions_heading.put("Exposed, and hidden until the action ends")
        elif len(hidden) == 1:
            self._actions_heading.put(f"Hidden, unless {self._called(hidden)}…")
        else:
            self._actions_heading.put("Hidden, unless one of them…")
        self._actions.fill(rows)

    def _called(self, hiders: Sequence[Character]) -> str:
        if len(hiders) == 1:
            return short(hiders[0].name, _NAME_LETTERS)
        return "The party" if self.campaign.is_the_party(hiders) else f"These {len(hiders)}"

    def _offer(self, items: Callable[[], Sequence[MenuItem]]) -> None:
        pop_menu(self, items())

    def _with_chance(self, chip: Chip, consequence: str, roll: Rolling) -> ActionRow:
        chance = self._chance_of(roll)
        if chance is None:
            return ActionRow(chip, consequence, "…", "muted")
        tone = warning_tone(chance) if isinstance(roll, Search) else theme.chance_tone(float(chance))
        return ActionRow(chip, consequence, percent(chance), tone)

    def _row(self, risk: DiscoveryRisk, icon: str) -> ActionRow:
        chip = self._menus.starts(risk.text, risk.request)._replace(icon=icon)
        if isinstance(risk.request, Rolling) and risk.has_odds:
            return self._with_chance(chip, risk.consequence, risk.request)
        return ActionRow(chip, risk.consequence)

    def _row_for_one(
        self, risk_of: Callable[[Campaign, Character], DiscoveryRisk], icon: str, hidden: Sequence[Character]
    ) -> ActionRow:
        """A row for what befalls one hider. Where several are hidden, its button asks which."""
        campaign = self.campaign
        action = self._row(risk_of(campaign, overview.most_at_risk(campaign, hidden)), icon)
        if len(hidden) == 1:
            return action

        def each() -> list[MenuItem]:
            return [self._menus.starts(self._menus.titled(who), risk_of(campaign, who).request) for who in hidden]

        return action._replace(chip=action.chip._replace(act=partial(self._offer, each), tip="Choose who"))

    def _attack_row(self, hidden: Sequence[Character]) -> ActionRow:
        snipe = overview.sniping(self.campaign, overview.most_at_risk(self.campaign, hidden))
        if snipe is None:
            return self._row_for_one(overview.attacking, "swords", hidden)

        def attacks() -> list[MenuItem]:
            if len(hidden) == 1:
                return self._menus.attacks(hidden[0])
            return [Submenu(self._menus.titled(who), self._menus.attacks(who)) for who in hidden]

        about = "An attack ends the hiding, unless it is sniping"
        chip = Chip("Attacks", partial(self._offer, attacks), self.session.holds(snipe) or None, about, "swords")
        return self._with_chance(chip, "sniping keeps it", snipe)

    def _cover_row(self, text: str, icon: str, hiders: Sequence[Character]) -> ActionRow:
        rules = self.rules.stealth
        held = {rules.cover_name(self.campaign.position(who).cover) for who in hiders}
        covers = partial(self._offer, partial(self._menus.covers, hiders))
        chip = Chip(text, covers, tip="Change the cover or concealment", icon=icon)
        return ActionRow(chip, f"{held.pop().lower()} now" if len(held) == 1 else "their cover differs")
