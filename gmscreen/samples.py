"""The sample campaigns. Each is a script in the command language, so it cannot drift from the product."""

from pathlib import Path
from random import Random

from gmscreen.commands import line
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context, Request
from gmscreen.folders import ASSETS
from gmscreen.model.campaign import Campaign, new_campaign
from gmscreen.storage.store import Store

NAMES: dict[str, str] = {"graded": "The Salt Road", "classic": "The Miller's Debt"}


def sample(rules: str) -> Campaign:
    """The sample campaign of a rule set, made by playing its script."""
    campaign = new_campaign(NAMES[rules], rules)
    context = Context(Dice(Random(0)))
    script = (ASSETS / "samples" / f"{rules}.txt").read_text(encoding="utf-8")
    for text in script.splitlines():
        if not line.is_blank(text):
            request = line.understand(text, campaign).meaning
            assert isinstance(request, Request), text
            campaign = request.play(campaign, context).campaign
    return campaign


def create_sample(folder: Path, rules: str) -> Store:
    """Saves the sample campaign in a folder, and gives it open."""
    return Store.create(folder, sample(rules))
