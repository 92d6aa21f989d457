"""What is remembered of the window. Nothing of a campaign is here, so a damaged setting just takes its default."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from gmscreen.errors import Refusal
from gmscreen.storage import atomic

from .theme import TEXT_SIZES, USUAL_TEXT_SIZE

FILE = "settings.json"
RECENT = 9


class Settings(msgspec.Struct):
    theme: Literal["dark", "light"] = "dark"
    text_size: Annotated[int, msgspec.Meta(ge=TEXT_SIZES[0], le=TEXT_SIZES[-1])] = USUAL_TEXT_SIZE
    recent: list[str] = []
    geometry: bytes = b""
    docks: bytes = b""
    layout: str = "Play"
    layouts: dict[str, bytes] = {}
    changed_layouts: dict[str, bytes] = {}  # the built-in ones that the GM has rearranged
    trackers: list[str] = []  # the latest in use first
    pinned: list[str] = []  # the trackers that stay open
    player_screen: str = ""
    players_on: bool = False
    screen_diagonals: dict[str, Annotated[float, msgspec.Meta(gt=0)]] = {}  # in inches, where the GM gave one

    def opened(self, folder: Path) -> None:
        """Puts a campaign first among the recent ones."""
        self.recent = list(dict.fromkeys((str(folder.resolve()), *self.recent)))[:RECENT]


def load(home: Path) -> Settings:
    settings = Settings()
    with suppress(Refusal, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        found = msgspec.json.decode(atomic.read(home / FILE, 1), type=dict[str, msgspec.Raw])
        for field in msgspec.structs.fields(Settings):
            with suppress(KeyError, msgspec.DecodeError):
                setattr(settings, field.name, msgspec.json.decode(found[field.name], type=field.type))
        if "trackers" not in found:
            _keep_earlier_arrangements(settings)
    return settings


def _keep_earlier_arrangements(settings: Settings) -> None:
    """Move arrangements from before the trackers folded to the GM's named layouts, and start on today's Play."""
    earlier = {**settings.changed_layouts, settings.layout or "Last used": settings.docks}
    for name, state in earlier.items():
        if state:
            settings.layouts.setdefault(f"{name} (earlier)", state)
    settings.changed_layouts = {}
    settings.docks = b""
    settings.layout = "Play"


def save(settings: Settings, home: Path) -> None:
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        atomic.write(home / FILE, msgspec.json.encode(settings))
