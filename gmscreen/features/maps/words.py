"""Maps in words."""

from gmscreen.model.actions import Action

TITLES = {
    Action.EDIT_MAP: "{detail}: {subject}",
    Action.FOG: "{detail}: {subject}",
}
