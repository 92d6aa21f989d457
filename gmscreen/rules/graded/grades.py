"""The three grades of success."""

from gmscreen.rules.outcome import Outcome

WEAK = Outcome("weak", "Weak success", success=True, tone="weak")
MODERATE = Outcome("moderate", "Moderate success", success=True, tone="moderate")
STRONG = Outcome("strong", "Strong success", success=True, tone="strong")
