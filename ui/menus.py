"""Every menu action. The side windows are imported when they are first wanted, to keep the start quick."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gmscreen.commands import line
from gmscreen.errors import Refusal
from gmscreen.operations.travel import March, Rest
from gmscreen.players import sharing

from .actions import Action
from .docks import PANELS
from .forms import cast, health, scene
from .layouts import LAYOUTS
from .widgets.buttons import Act
from .windows.sheet import SheetWindow

if TYPE_CHECKING:
    from .window import MainWindow


def campaign_form(name: str, *given: Any, **named: Any) -> Act:
    return lambda: getattr(import_module(".forms.campaign", __package__), name)(*given, **named)


def declare(window: "MainWindow") -> Iterator[Action]:
    page, library, game, projector = window.bar, window.library, window.session.game, window.projector

    def opens(module: str, kind: str, *about: Any) -> Act:
        return lambda: page.open(getattr(import_module(f".windows.{module}", __package__), kind), *about)

    def sheet() -> None:
        if not page.session.ids:
            raise Refusal("There is nobody in the cast yet.")
        page.open(SheetWindow, page.session.ids[0])

    def share_odds() -> None:
        if (question := page.session.question) is None:
            raise Refusal("No roll is being set up, so there are no odds to show.")
        game.show(sharing.odds(page.campaign, question))

    menu = partial(Action, "Campaign")
    yield menu("New campaign…", "Ctrl+N", campaign_form("create", page, library))
    yield menu("Open, or a recent one…", "Ctrl+O", campaign_form("choose", page, library))
    yield menu("Rename…", "Ctrl+Shift+N", campaign_form("rename", page))
    yield menu("House rules…", "Ctrl+U", opens("house", "HouseWindow"), True)
    yield menu("Backups and removed characters…", "Ctrl+B", opens("backups", "BackupsWindow"))
    yield menu("Print the GM sheet or handout…", "Ctrl+P", opens("paper", "PaperWindow"), True)
    yield menu("Export the GM’s recap…", "Ctrl+Shift+G", campaign_form("export_recap", page, public=False))
    yield menu("Export the players’ recap…", "Ctrl+Shift+Y", campaign_form("export_recap", page, public=True))
    yield menu("Export the log as CSV…", "Ctrl+Shift+C", campaign_form("export_log", page))
    yield menu("Export the whole campaign…", "Ctrl+Shift+X", campaign_form("export", page))
    yield menu("Save to another folder…", "Ctrl+Shift+S", campaign_form("move", page))
    yield menu("Quit", "Ctrl+Q", window.close, True)
    menu = partial(Action, "Play")
    yield menu("Undo", "Ctrl+Z", window.undo)
    yield menu("Redo", "Ctrl+Shift+Z, Ctrl+Y", window.redo)
    yield menu("Command bar", "Ctrl+K", window.command, True)
    yield menu("Roll what is set up", "Ctrl+R", window.roll)
    yield menu("March an hour", "Ctrl+J", page.does(March()))
    yield menu("Long rest", "Ctrl+Shift+J", page.does(Rest()))
    yield menu("Next scene", "F7", partial(line.run, game, "next"), True)
    yield menu("Difficulty and threat…", "Ctrl+D", partial(scene.set_difficulty, page))
    yield menu("Wait, or set the clock…", "Ctrl+T", partial(scene.set_clock, page))
    yield menu(
        "Start or end a rehearsal", "Ctrl+Shift+R", lambda: (game.end_rehearsal if game.rehearsing else game.rehearse)()
    )
    menu = partial(Action, "Cast")
    yield menu("New PC…", "Ctrl+Shift+P", partial(cast.add_pc, page))
    yield menu("New NPC…", "Ctrl+Shift+A", partial(cast.add_npc, page))
    yield menu("Import characters…", "Ctrl+I", opens("importing", "ImportWindow"))
    yield menu("Open the sheet", "Ctrl+E", sheet, True)
    yield menu("Party by skill", "Ctrl+G", opens("party", "PartyWindow"))
    yield menu("Lasting effect…", "Ctrl+Shift+E", partial(health.add_effect, page))
    menu = partial(Action, "Players")
    yield menu("Show the odds", "F8", share_odds)
    yield menu("Show the last result", "Shift+F8", page.shows(game.latest_result))
    yield menu("Show the read-aloud text", "Shift+F7", page.shows(lambda: sharing.read_aloud(page.campaign)))
    yield menu("Blank their screen", "F9", projector.blank)
    yield menu("Player window on or off", "F12", projector.toggle, True)
    yield menu("Present on this screen", "F11", projector.present)
    menu = partial(Action, "View")
    for key, name in enumerate(LAYOUTS, 2):
        yield menu(f"{name} layout", f"F{key}", partial(window.use_layout, name))
    yield menu("My layouts…", "Ctrl+L", opens("own_layouts", "OwnLayouts", window))
    yield menu("Reset layout", "Ctrl+Shift+L", partial(window.use_layout, "Play"))
    for key, (name, (title, _)) in enumerate(PANELS.items(), 1):
        yield menu(f"{title} panel", f"Ctrl+{key % 10}", window.docks[name].come_forward, key == 1)
    yield menu("Dark or light theme", "Ctrl+Shift+T", partial(window.restyle, flip=True), True)
    yield menu("Larger text", "Ctrl+=, Ctrl++", partial(window.restyle, grow=1))
    yield menu("Smaller text", "Ctrl+-", partial(window.restyle, grow=-1))
    yield Action("Help", "Keys and commands", "F1", lambda: opens("help", "HelpWindow", page.menu_actions)())
