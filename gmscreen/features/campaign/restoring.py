"""Going back to a backup."""

from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign


class Restore(Request, frozen=True):
    """Replace the campaign with a backup's. The log is not rewound, and gains an entry for the restore."""

    campaign: Campaign
    when: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        if self.campaign.rule_set != campaign.rule_set:
            raise Refusal(f"That backup is of a {self.campaign.rules.title} campaign, so it is not of this one.")
        return done(self.campaign, Action.RESTORE, subject=self.when)
