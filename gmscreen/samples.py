"""The sample campaigns. Each is a script in the command language, with its prose in Markdown beside it."""

import re
from pathlib import Path
from random import Random

from gmscreen.commands import line
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context, Request
from gmscreen.features.scenes.editing import EditScene
from gmscreen.folders import ASSETS
from gmscreen.library.shelf import Shelf
from gmscreen.model.campaign import Campaign, new_campaign
from gmscreen.storage.store import Store

NAMES: dict[str, str] = {"graded": "The Salt Road", "classic": "The Miller's Debt", "fifth": "The Drowned Bell"}


def sample(rules: str) -> Campaign:
    """The sample campaign of a rule set, made by playing its script."""
    campaign = new_campaign(NAMES[rules], rules)
    context = Context(Dice(Random(0)))
    library = Shelf(rules)
    script = (ASSETS / "samples" / f"{rules}.txt").read_text(encoding="utf-8")
    for text in script.splitlines():
        if not line.is_blank(text):
            request = line.understand(text, campaign, library).meaning
            assert isinstance(request, Request), text
            campaign = request.play(campaign, context).campaign
    for request in _room_texts(campaign):
        campaign = request.play(campaign, context).campaign
    return campaign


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
    return Store.create(folder, sample(rules))
