"""The panels that there are. Each is imported when it is first seen, to keep the start quick."""

from typing import Literal

from .session import Session
from .widgets.page import Panel

# These are the docks' object names, which saved layouts hold, so they are never changed.
PanelName = Literal[
    "cast",
    "room",
    "statblock",
    "roller",
    "odds",
    "stealth",
    "attitude",
    "travel",
    "fight",
    "tasks",
    "scenes",
    "log",
    "reference",
]

# In the order of their tabs.
TITLES: dict[PanelName, str] = {
    "cast": "Cast",
    "statblock": "Stat block",
    "room": "Room",
    "roller": "Skill roller",
    "odds": "Odds",
    "stealth": "Stealth",
    "attitude": "Attitude",
    "travel": "Travel",
    "fight": "Fight",
    "tasks": "Tasks",
    "scenes": "Scenes",
    "log": "Log",
    "reference": "Reference",
}
KEYS: dict[PanelName, str] = {
    "cast": "Ctrl+1",
    "room": "Ctrl+Shift+M",
    "statblock": "Ctrl+Shift+B",
    "roller": "Ctrl+2",
    "odds": "Ctrl+3",
    "stealth": "Ctrl+4",
    "attitude": "Ctrl+5",
    "travel": "Ctrl+6",
    "fight": "Ctrl+Shift+F",
    "tasks": "Ctrl+7",
    "scenes": "Ctrl+8",
    "log": "Ctrl+9",
    "reference": "Ctrl+0",
}


def build_panel(name: PanelName, session: Session) -> Panel:
    match name:
        case "cast":
            from .panels.cast import CastPanel

            return CastPanel(session)
        case "room":
            from .panels.room import RoomPanel

            return RoomPanel(session)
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
        case "tasks":
            from .panels.tasks.panel import TasksPanel

            return TasksPanel(session)
        case "scenes":
            from .panels.scenes import ScenesPanel

            return ScenesPanel(session)
        case "log":
            from .panels.log import LogPanel

            return LogPanel(session)
        case "reference":
            from .panels.reference import ReferencePanel

            return ReferencePanel(session)
