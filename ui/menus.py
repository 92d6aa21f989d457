"""Every menu action. The side windows are imported when they are first wanted, to keep the start quick."""

import typing
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from gmscreen.errors import Refusal
from gmscreen.features.care.wounds import ShortRest
from gmscreen.features.fight.turns import EndFight, EndTurn
from gmscreen.features.scenes.editing import StartScene
from gmscreen.features.scenes.places import Gather, next_group
from gmscreen.features.travel.march import March
from gmscreen.features.travel.rest import Rest
from gmscreen.players import sharing
from gmscreen.players.cards import Card, ReadingCard
from gmscreen.players.order import order

from . import theme
from .actions import WindowAction
from .campaigns import Campaigns
from .commandbar import CommandBar
from .forms import cast, health, scene
from .projector import Projector
from .restyling import Restyler
from .widgets.page import main_window
from .widgets.ways_past import show_ways
from .workspace import Workspace

if TYPE_CHECKING:
    from .panels.log import LogPanel
    from .panels.odds import OddsPanel


class Menus:
    """The actions, and what each does. Their refusals appear on the command bar."""

    def __init__(self, bar: CommandBar, campaigns: Campaigns, projector: Projector, workspace: Workspace) -> None:
        self._bar = bar
        self._session = bar.session
        self._campaigns = campaigns
        self._projector = projector
        self._workspace = workspace
        self._restyler = Restyler(main_window(bar), self._show_new_style)

    def actions(self) -> list[WindowAction]:
        return [
            *self._campaign_menu(),
            *self._play_menu(),
            *self._cast_menu(),
            *self._players_menu(),
            *self._view_menu(),
            WindowAction("Help", "Manual", "F1", self._open_manual),
            WindowAction("Help", "Keys and commands", "Shift+F1", self._open_keys),
        ]

    def _campaign_menu(self) -> Iterator[WindowAction]:
        item = partial(WindowAction, "Campaign")
        yield item("New campaign…", "Ctrl+N", self._new_campaign)
        yield item("Open, or a recent one…", "Ctrl+O", self._open_campaign)
        yield item("Rename…", "Ctrl+Shift+N", self._rename_campaign)
        yield item("Import an adventure…", "Ctrl+Shift+I", self._open_adventure, starts_group=True)
        yield item("House rules…", "Ctrl+U", self._open_house_rules)
        yield item("Backups and removed characters…", "Ctrl+B", self._open_backups)
        yield item("Print the GM sheet or handout…", "Ctrl+P", self._open_paper, starts_group=True)
        yield item("Read the recap…", "Ctrl+Alt+G", self._open_recap)
        yield item("Export the GM’s recap…", "Ctrl+Shift+G", partial(self._export_recap, public=False))
        yield item("Export the players’ recap…", "Ctrl+Shift+Y", partial(self._export_recap, public=True))
        yield item("Export the log as CSV…", "Ctrl+Shift+C", self._export_log)
        yield item("Export the whole campaign…", "Ctrl+Shift+X", self._export_campaign)
        yield item("Save to another folder…", "Ctrl+Shift+S", self._move_campaign)
        yield item("Quit", "Ctrl+Q", self._quit, starts_group=True)

    def _play_menu(self) -> Iterator[WindowAction]:
        item = partial(WindowAction, "Play")
        bar = self._bar
        yield item("Undo", "Ctrl+Z", bar.undo)
        yield item("Redo", "Ctrl+Shift+Z, Ctrl+Y", bar.redo)
        yield item("Correct the last roll…", "Ctrl+Shift+K", self._correct_last_roll)
        yield item("Search, or type a line", "Ctrl+K", bar.take_keyboard, starts_group=True)
        yield item("Search every text…", "Ctrl+F", self._open_search)
        yield item("Roll what is set up", "Ctrl+R", self._roll)
        yield item("End the turn", "F10", bar.play_on_click(EndTurn()))
        yield item("End the fight", "Ctrl+Shift+D", bar.play_on_click(EndFight()))
        yield item("March with real dice", "Shift+F5", bar.load_on_click(March(), "travel"))
        yield item("March an hour", "Ctrl+J", bar.play_on_click(March()))
        yield item("Short rest", "Ctrl+Alt+J", self._short_rest)
        yield item("Long rest", "Ctrl+Shift+J", bar.play_on_click(Rest()))
        yield item("Choices, side by side", "Shift+F4", self._open_choices)
        yield item("Next scene", "F7", self._next_scene, starts_group=True)
        yield item("Difficulty and threat…", "Ctrl+D", partial(scene.set_difficulty, bar))
        yield item("Wait, or set the clock…", "Ctrl+T", partial(scene.set_clock, bar))
        yield item("Start or end a rehearsal", "Ctrl+Shift+R", self._toggle_rehearsal)

    def _cast_menu(self) -> Iterator[WindowAction]:
        item = partial(WindowAction, "Cast")
        yield item("New PC…", "Ctrl+Shift+P", partial(cast.add_pc, self._bar))
        yield item("New NPC…", "Ctrl+Shift+A", lambda: cast.add_npc(self._bar, self._session.scene_in_sight))
        yield item("Library of creatures and spells…", "Ctrl+Shift+U", self._open_library)
        yield item("Import characters…", "Ctrl+I", self._open_import)
        yield item("Open the sheet", "Ctrl+E", self._open_sheet, starts_group=True)
        yield item("Party by skill", "Ctrl+G", self._open_party)
        yield item("Lasting effect…", "Ctrl+Shift+E", self._add_effect)
        yield item("Split the party…", "Ctrl+Shift+W", partial(cast.split_party, self._bar), starts_group=True)
        yield item("Cut to the other group", "Shift+F3", self._cut)
        yield item("Gather the party", "Ctrl+Shift+H", self._bar.play_on_click(Gather()))

    def _players_menu(self) -> Iterator[WindowAction]:
        item = partial(WindowAction, "Players")
        bar = self._bar
        yield item("Show the odds", "F8", self._show_odds)
        yield item("Show the last result", "Shift+F8", bar.show_on_click(self._last_result))
        yield item("Show the read-aloud text", "Shift+F7", bar.show_on_click(self._next_reading))
        yield item("Show the turn order", "Ctrl+Shift+O", bar.show_on_click(lambda: order(bar.campaign)))
        yield item("Show “fight, sneak or talk”", "Ctrl+Alt+K", partial(show_ways, bar))
        yield item("Blank their screen", "F9", self._projector.blank)
        yield item("Player window on or off", "F12", self._projector.toggle, starts_group=True)
        yield item("Plain window, for a call", "Shift+F12", self._projector.open_plain)
        yield item("Present on this screen", "F11", self._projector.present)
        yield item("Copy their card as a picture", "Shift+F9", self._projector.copy)

    def _view_menu(self) -> Iterator[WindowAction]:
        item = partial(WindowAction, "View")
        workspace = self._workspace
        yield item("Play", "F2", partial(workspace.use_layout, "Play"))
        yield item("Prep", "F6", partial(workspace.use_layout, "Prep"))
        yield item("Sneak", "F3", partial(workspace.lead, "stealth"), starts_group=True)
        yield item("Talk", "F4", partial(workspace.lead, "attitude"))
        yield item("Travel", "F5", partial(workspace.lead, "travel"))
        yield item("Fight", "Shift+F6", partial(workspace.lead, "fight"))
        yield item("Expand the charts, or put them back", "Shift+F2", workspace.flip_charts, True)
        yield item("My layouts…", "Ctrl+L", self._open_own_layouts)
        yield item("Reset layout", "Ctrl+Shift+L", self._workspace.reset)
        for place, dock in enumerate(self._workspace.docks.values()):
            go = partial(self._workspace.go_to, dock.name)
            yield item(f"{dock.windowTitle()} panel", dock.about.keys, go, place == 0)
        yield item("Dark or light theme", "Ctrl+Shift+T", self._flip_theme, starts_group=True)
        yield item("Larger text", "Ctrl+=, Ctrl++", partial(self._grow_text, 1))
        yield item("Smaller text", "Ctrl+-", partial(self._grow_text, -1))

    def _new_campaign(self) -> None:
        from .windows.new_campaign import NewCampaignWindow

        self._bar.open(NewCampaignWindow, self._campaigns, self._open_campaign)

    def _open_campaign(self) -> None:
        from .forms import campaign

        campaign.choose(self._bar, self._campaigns)

    def _rename_campaign(self) -> None:
        from .forms import campaign

        campaign.rename(self._bar)

    def _open_recap(self) -> None:
        from .windows.recap import RecapWindow

        self._bar.open(RecapWindow)

    def _export_recap(self, *, public: bool) -> None:
        from .forms import campaign

        campaign.export_recap(self._bar, public=public)

    def _export_log(self) -> None:
        from .forms import campaign

        campaign.export_log(self._bar)

    def _export_campaign(self) -> None:
        from .forms import campaign

        campaign.export(self._bar)

    def _move_campaign(self) -> None:
        from .forms import campaign

        campaign.move(self._bar)

    def _open_house_rules(self) -> None:
        from .windows.house import HouseWindow

        self._bar.open(HouseWindow)

    def _open_backups(self) -> None:
        from .windows.backups import BackupsWindow

        self._bar.open(BackupsWindow)

    def _open_paper(self) -> None:
        from .windows.paper import PaperWindow

        self._bar.open(PaperWindow)

    def _open_library(self) -> None:
        cast.open_library(self._bar, self._session.scene_in_sight)

    def _add_effect(self) -> None:
        health.add_effect(self._bar, (), self._session.scene_in_sight)

    def _open_import(self) -> None:
        from .windows.importing import ImportWindow

        self._bar.open(ImportWindow, self._session.scene_in_sight)

    def _open_search(self) -> None:
        from .windows.search import SearchWindow

        self._bar.open(SearchWindow)

    def _open_adventure(self) -> None:
        from .windows.adventure import AdventureWindow

        self._bar.open(AdventureWindow)

    def _open_party(self) -> None:
        from .windows.party import PartyWindow

        self._bar.open(PartyWindow)

    def _open_own_layouts(self) -> None:
        from .windows.own_layouts import OwnLayouts

        self._bar.open(OwnLayouts, self._campaigns, self._workspace)

    def _next_scene(self) -> None:
        from gmscreen.commands import line

        line.run(self._session, "next")

    def _open_manual(self) -> None:
        from .windows.help import HelpWindow, page_for

        active = QApplication.activeWindow()
        if not isinstance(active, HelpWindow):
            panel = self._workspace.in_use.name or ("scenes" if self._session.is_preparing else "")
            self._bar.open(HelpWindow, self._bar.finder.menu_actions, page_for(active, panel))

    def _open_keys(self) -> None:
        from .windows.help import HelpWindow
        from .windows.help_keys import KEYS

        self._bar.open(HelpWindow, self._bar.finder.menu_actions, KEYS.path)

    def _open_sheet(self) -> None:
        from .windows.sheet import SheetWindow

        if not self._session.ids:
            raise Refusal("There is nobody in the cast yet.")
        self._bar.open(SheetWindow, self._session.ids[0])

    def _cut(self) -> None:
        self._bar.play(StartScene(next_group(self._session.campaign)))

    def _quit(self) -> None:
        self._bar.window().close()

    def _roll(self) -> None:
        if self._bar.question():
            self._bar.run()
        else:
            self._workspace.roller.roll()

    def _correct_last_roll(self) -> None:
        from .windows.correction import CorrectionWindow

        self._bar.open(CorrectionWindow, self._session.game.last_correctable().number)

    def _toggle_rehearsal(self) -> None:
        game = self._session.game
        if game.rehearsing:
            game.end_rehearsal()
        else:
            game.rehearse()

    def _last_result(self) -> Card:
        return typing.cast("LogPanel", self._workspace.docks["log"].panel).card()

    def _next_reading(self) -> ReadingCard:
        return sharing.next_reading(self._session.campaign, self._session.game.card)

    def _odds_panel(self) -> "OddsPanel":
        from .panels.odds import OddsPanel

        panel = self._workspace.docks["odds"].panel
        assert isinstance(panel, OddsPanel)
        return panel

    def _short_rest(self) -> None:
        from gmscreen.features.care.hit_dice import has_hit_dice

        from .forms.rest import short_rest

        if has_hit_dice(self._session.campaign):
            short_rest(self._bar)
        else:
            self._bar.play(ShortRest())

    def _open_choices(self) -> None:
        self._workspace.reveal("odds")
        self._odds_panel().open_choices()

    def _show_odds(self) -> None:
        if self._workspace.docks["odds"].in_front and not self._session.typed:
            self._session.game.show(self._odds_panel().card())
            return
        question = self._session.question
        if question is None:
            raise Refusal("No roll is being set up, so there are no odds to show.")
        self._session.game.show(sharing.odds(self._session.campaign, question))

    def _flip_theme(self) -> None:
        settings = self._campaigns.settings
        settings.theme = "light" if settings.theme == "dark" else "dark"
        self._restyle()

    def _grow_text(self, step: int) -> None:
        settings = self._campaigns.settings
        if settings.text_size + step in theme.TEXT_SIZES:
            settings.text_size += step
            self._restyle()

    def _restyle(self) -> None:
        self._restyler.start(self._campaigns.settings.theme, self._campaigns.settings.text_size)
        self._campaigns.remember()

    def _show_new_style(self) -> None:
        self._session.refresh()
        self._workspace.settle_soon()
