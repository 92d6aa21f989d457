"""What is remembered of the window. Nothing of a campaign is here, so a damaged setting just takes its default."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from gmscreen.errors import Refusal
from gmscreen.storage import atomic

from .theme import TEXT_SIZES

FILE = "settings.json"
RECENT = 9


class Settings(msgspec.Struct):
    theme: Literal["dark", "light"] = "dark"
    text_size: Annotated[int, msgspec.Meta(ge=TEXT_SIZES[0], le=TEXT_SIZES[-1])] = 12
    recent: list[str] = []
    geometry: bytes = b""
    docks: bytes = b""
    layout: str = "Play"
    layouts: dict[str, bytes] = {}
    changed_layouts: dict[str, bytes] = {}  # the built-in ones that the GM has rearranged
    player_screen: str = ""
    players_on: bool = False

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
    return settings


def save(settings: Settings, home: Path) -> None:
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        atomic.write(home / FILE, msgspec.json.encode(settings))
