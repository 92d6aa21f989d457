"""The sample campaigns. Each is a script in the command language, with its prose in Markdown beside it."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

from gmscreen.commands import line
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context, Request
from gmscreen.errors import NotSaved
from gmscreen.features.maps.editing import map_id
from gmscreen.features.scenes.editing import EditScene
from gmscreen.folders import ASSETS
from gmscreen.library.shelf import Shelf
from gmscreen.model.campaign import Campaign, new_campaign
from gmscreen.model.maps import GameMap, Pin, Rectangle
from gmscreen.model.pictures import Picture
from gmscreen.storage.store import Store

NAMES: dict[str, str] = {"graded": "The Salt Road", "classic": "The Miller's Debt", "fifth": "The Drowned Bell"}
_AFTER_THE_TEXTS = "# These need the rooms' texts."


def sample(rules: str) -> Campaign:
    """The sample campaign of a rule set, made by playing its script."""
    campaign = new_campaign(NAMES[rules], rules)
    context = Context(Dice(Random(0)))
    library = Shelf(rules)
    script = (ASSETS / "samples" / f"{rules}.txt").read_text(encoding="utf-8")
    opening, _, closing = script.partition(_AFTER_THE_TEXTS)
    campaign = _played(campaign, opening, context, library)
    for request in _room_texts(campaign):
        campaign = request.play(campaign, context).campaign
    campaign = _played(campaign, closing, context, library)
    return campaign.with_map(_map(campaign))


def _played(campaign: Campaign, script: str, context: Context, library: Shelf) -> Campaign:
    for text in script.splitlines():
        if not line.is_blank(text):
            request = line.understand(text, campaign, library).meaning
            assert isinstance(request, Request), text
            campaign = request.play(campaign, context).campaign
    return campaign


def _map_file(rules: str) -> Path:
    return ASSETS / "samples" / f"{rules}-map.webp"


def _map(campaign: Campaign) -> GameMap:
    """The map that scripts/sample_maps.py drew, with a pin and an area for each scene."""
    path = _map_file(campaign.rule_set)
    about = json.loads(path.with_suffix(".json").read_bytes())
    picture = Picture(hashlib.sha256(path.read_bytes()).hexdigest() + path.suffix, about["width"], about["height"])
    pins = []
    for scene in campaign.scenes.values():
        x, y = about["pins"][scene.name]["at"]
        pins.append(Pin(scene.id, x, y, tuple(Rectangle(*part) for part in about["pins"][scene.name]["area"])))
    return GameMap(map_id(picture), about["name"], picture, tuple(pins), square=float(about["square"]))


def _room_texts(campaign: Campaign) -> list[EditScene]:
    """A room's prose is its name as a heading, a one-line quote to read aloud, and then its notes."""
    prose = (ASSETS / "samples" / f"{campaign.rule_set}.md").read_text(encoding="utf-8")
    scene_ids = {scene.name: scene.id for scene in campaign.scenes.values()}
    requests = []
    for room in re.split(r"^# ", prose, flags=re.MULTILINE)[1:]:
        name, quote, notes = room.split("\n\n", 2)
        requests.append(EditScene(scene_ids[name], notes=notes, read_aloud=quote.removeprefix("> ")))
    return requests


def create_sample(folder: Path, rules: str) -> Store:
    """Saves the sample campaign in a folder, and gives it open."""
    store = Store.create(folder, sample(rules))
    with suppress(NotSaved):  # The sample plays without its map's picture, which is then a named gap.
        store.attachments.keep({each.picture.file: _map_file(rules) for each in store.campaign.maps.values()})
    return store
