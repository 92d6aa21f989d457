"""What the top bar holds in Prep: the campaign, the party, printing, and the way to play the chosen scene."""

from functools import partial

from gmscreen.features.scenes.editing import StartScene
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign

from .actions import native_keys
from .widgets.buttons import Act, Button, Chip, pop_menu
from .widgets.page import Page, finish_typing, main_window
from .widgets.scene_menus import open_scene


def party_in_brief(campaign: Campaign) -> str:
    """Such as “4 PCs of level 5”. The level is left out unless every PC has one."""
    party = campaign.party_with_fallen
    many = count(len(party), "PC")
    levels = sorted(pc.sheet.number("level") or 0 for pc in party)
    if not levels or not levels[0]:
        return many
    return (
        f"{many} of level {levels[0]}" if levels[0] == levels[-1] else f"{many} of levels {levels[0]} to {levels[-1]}"
    )


class PrepBar:
    def __init__(self, page: Page, go_to_play: Act) -> None:
        self._page = page
        self._go_to_play = go_to_play
        self.campaign = Button(look="name").may_shrink(6)
        self.party = Button(look="quiet").may_shrink(6)
        about = f"Print the GM’s sheet, with the creatures and the risk ({native_keys('Ctrl+P')})"
        self.printer = Button("Print", self._print, about, "icon", "printer")
        about = "Take the party to the chosen scene, and turn to Play. A note is only read."
        self.play = Button("Play this scene", self._play, about, "main", "play")
        self.buttons = (self.campaign, self.party, self.printer, self.play)

    def refresh(self) -> None:
        campaign = self._page.campaign
        self.campaign.fill(Chip(campaign.name, self._rename, None, "Rename the campaign"))
        if campaign.pcs:
            self.party.fill(Chip(party_in_brief(campaign), self._offer_party, None, "The party whose odds these are"))
        else:
            self.party.fill(Chip("No party yet", self._offer_party, None, "The odds need the PCs’ sheets", "user-plus"))

    def _offer_party(self) -> None:
        from .forms.cast import add_pc, open_sheet

        page = self._page
        sheets = [Chip(pc.name, partial(open_sheet, page, pc.id), None, "Open the sheet") for pc in page.campaign.pcs]
        add = Chip("Add a PC…", partial(add_pc, page), icon="user-plus")
        pop_menu(self.party, (*sheets, None, add, Chip("Import characters…", self._import, icon="file-up")))

    def _import(self) -> None:
        from .windows.importing import ImportWindow

        self._page.open(ImportWindow)

    def _rename(self) -> None:
        from .forms.campaign import rename

        rename(self._page)

    def _print(self) -> None:
        from .windows.paper import PaperWindow

        self._page.open(PaperWindow)

    def _play(self) -> None:
        page = self._page
        finish_typing(main_window(page))
        scene = page.campaign.scenes[page.session.prepared]
        has_waiting_journey = scene.route is not None and not scene.route.begun
        if scene.is_note and scene.id != page.campaign.live:
            self._go_to_play()
            open_scene(page, scene.id)
        elif scene.id != page.campaign.live or has_waiting_journey:
            page.play(StartScene(scene.id), self._go_to_play)
        else:
            self._go_to_play()
