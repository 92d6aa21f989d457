"""The sample campaigns. Each is a script in the command language, so it cannot drift from the product."""

from pathlib import Path
from random import Random

from gmscreen.commands import line
from gmscreen.folders import ASSETS
from gmscreen.model.campaign import Campaign, RuleSetName, new_campaign
from gmscreen.operations.request import Context, Request
from gmscreen.storage.store import Store

NAMES: dict[RuleSetName, str] = {"graded": "The Salt Road", "classic": "The Miller's Debt"}


def sample(rules: RuleSetName) -> Campaign:
    campaign, context = new_campaign(NAMES[rules], rules), Context(Random(0))
    for text in (ASSETS / "samples" / f"{rules}.txt").read_text(encoding="utf-8").splitlines():
        if not line.is_blank(text):
            request = line.understand(text, campaign).meaning
            assert isinstance(request, Request), text
            campaign = request.play(campaign, context).campaign
    return campaign


def create_sample(folder: Path, rules: RuleSetName) -> Store:
    return Store.create(folder, sample(rules))
