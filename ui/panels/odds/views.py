"""The views of the Odds panel, and working one out. Nothing here touches a widget, so it can run on any thread."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.model.campaign import Campaign
from gmscreen.odds.question import Question

from ...charts.figure import Figure
from ...charts.roll_charts import Draw, RollCharts
from .advice import Suggestion, best_ways, nearest_targets
from .headline import Gist, gist_of

MOST_CHARTS = 4


class OddsView(NamedTuple):
    """`name` goes in the heading, and `words` in the menus. One that has nothing to `draw` is a list."""

    name: str
    words: str
    draw: Draw | None = None


THIS_CHECK = OddsView("This check", "This check", RollCharts.main)
PARTY = OddsView("Party", "Party", RollCharts.party)
OPTIONS = OddsView("Options", "Options: advantage, aid and the rest", RollCharts.options)
ADVICE = OddsView("Advice", "Advice: who should roll, and how")
CHOICES = OddsView("Choices", "Choices: whole plans, side by side")
RISK = OddsView("Risk of the fight", "The risk of a fight here")
WANTED = OddsView("Wanted chance", "Find the DC or level for a wanted chance…")
HEAT = OddsView("Heat map", "Heat map of the party", RollCharts.heat)
PARTY_CURVES = OddsView("Party curves", "Curves of the party, by DC or level", RollCharts.party_curves)
OPTION_CURVES = OddsView("Option curves", "Curves of the options, by DC or level", RollCharts.option_curves)
TOTALS = OddsView("Totals", "The chance of each total", RollCharts.totals)
WHOLE = OddsView("The whole", "How many succeed, or how it ends", RollCharts.whole)
MORE_TALK = OddsView("More talk", "The attitude, if the talk goes on", RollCharts.more_talk)
SUPPLIES = OddsView("Supplies", "Supplies, by the hour of the march", RollCharts.supplies)
WHAT_IF = (OPTIONS, ADVICE, CHOICES)
MORE_CHARTS = (HEAT, PARTY_CURVES, OPTION_CURVES, TOTALS, WHOLE, MORE_TALK, SUPPLIES)


class OddsWanted(NamedTuple):
    """All that an answer is worked out from."""

    campaign: Campaign
    question: Question
    view: OddsView
    is_expanded: bool
    wanted_chance: str

    @property
    def is_quick(self) -> bool:
        """Whether it is the one chart of one unopposed check, which takes less time than a thread costs."""
        check = self.question.request
        if not isinstance(check, RollCheck) or self.view is not THIS_CHECK or self.is_expanded:
            return False
        approach = check.approach
        is_alone = len(check.who) == 1 and not approach.helpers and not approach.opponents
        return is_alone and self.question.times == 1 and not approach.extras and not check.prepared


class OddsAnswer(NamedTuple):
    """`note` says why the view does not apply to this roll. The roll's main chart then stands in for it."""

    charts: RollCharts
    gist: Gist
    figures: Sequence[Figure] = ()
    suggestions: Sequence[Suggestion] = ()
    note: str = ""


def work_out(wanted: OddsWanted, shown: Sequence[Figure]) -> OddsAnswer:
    """`shown` has the figures of the same roll that are on the screen."""
    charts = RollCharts(wanted.campaign, wanted.question, shown, is_wide=wanted.is_expanded)
    answer = OddsAnswer(charts, gist_of(charts))
    try:
        if wanted.view.draw is None:
            found = nearest_targets(wanted.wanted_chance, charts) if wanted.view is WANTED else best_ways(charts)
            return answer._replace(suggestions=found)
        figures = [wanted.view.draw(charts)]
    except Refusal as refusal:
        answer = answer._replace(note=str(refusal))
        if wanted.view.draw is None:
            return answer
        figures = [charts.main()]
    for draw in (*charts.companions(), RollCharts.main) if wanted.is_expanded else ():
        with suppress(Refusal):
            if len(figures) < MOST_CHARTS and (figure := draw(charts)) not in figures:
                figures.append(figure)
    return answer._replace(figures=figures)
