"""The panels that there are. Each is imported when it is first seen, to keep the start quick."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gmscreen.model.actions import Area
from gmscreen.table import summaries
from gmscreen.table.summaries import Summary

from .session import Session
from .widgets.page import Panel

# These are the docks' object names, which saved layouts hold, so they are never changed.
PanelName = Literal[
    "cast",
    "room",
    "map",
    "statblock",
    "roller",
    "odds",
    "stealth",
    "attitude",
    "travel",
    "fight",
    "scenes",
    "log",
    "reference",
]


class About(NamedTuple):
    """What is known of a panel before it is built."""

    title: str
    keys: str
    icon: str = ""
    is_at_side: bool = False  # It has the darker ground of the outer columns.
    area: Area | None = None  # A tracker opens when play turns to this area.
    summary: Callable[[Session], Summary] | None = None  # what a tracker says while it is folded


# In the order of their tabs.
PANELS: dict[PanelName, About] = {
    "cast": About("Cast", "Ctrl+1", is_at_side=True),
    "room": About("Room", "Ctrl+Shift+M, Ctrl+7", "book-open"),
    "map": About("Map", "Ctrl+Shift+V", "map"),
    "statblock": About("Stat block", "Ctrl+Shift+B", "swords"),
    "reference": About("Rules", "Ctrl+0", "book"),
    "stealth": About("Stealth", "Ctrl+4", "eye-off", area=Area.STEALTH, summary=summaries.of_stealth),
    "attitude": About("Attitude", "Ctrl+5", "messages-square", area=Area.TALK, summary=summaries.of_talk),
    "travel": About("Travel", "Ctrl+6", "footprints", area=Area.TRAVEL, summary=summaries.of_travel),
    "fight": About("Fight", "Ctrl+Shift+F", "swords", area=Area.FIGHT, summary=summaries.of_fight),
    "roller": About("Skill roller", "Ctrl+2", "dices", is_at_side=True),
    "odds": About("Odds", "Ctrl+3", "chart-column", is_at_side=True),
    "log": About("Log", "Ctrl+9", "scroll-text", is_at_side=True),
    "scenes": About("Scenes", "Ctrl+8", "list"),
}
TRACKERS = tuple(name for name, about in PANELS.items() if about.summary)


def build_panel(name: PanelName, session: Session) -> Panel:
    match name:
        case "cast":
            from .panels.cast import CastPanel

            return CastPanel(session)
        case "room":
            from .panels.room import RoomPanel

            return RoomPanel(session)
        case "map":
            from .panels.map import MapPanel

            return MapPanel(session)
        case "statblock":
            from .panels.statblock import StatBlockPanel

            return StatBlockPanel(session)
        case "roller":
            from .panels.roller import RollerPanel

            return RollerPanel(session)
        case "odds":
            from .panels.odds import OddsPanel

            return OddsPanel(session)
        case "stealth":
            from .panels.stealth import StealthPanel

            return StealthPanel(session)
        case "attitude":
            from .panels.talk import TalkPanel

            return TalkPanel(session)
        case "fight":
            from .panels.fight import FightPanel

            return FightPanel(session)
        case "travel":
            from .panels.travel import TravelPanel

            return TravelPanel(session)
        case "scenes":
            from .panels.prep.panel import PrepPanel

            return PrepPanel(session)
        case "log":
            from .panels.log import LogPanel

            return LogPanel(session)
        case "reference":
            from .panels.reference import ReferencePanel

            return ReferencePanel(session)
