"""The `Table` as the window shares it, with Qt signals for what happens on it."""

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal

from gmscreen.engine.request import Offer
from gmscreen.engine.rolling import Rolling
from gmscreen.features.checks.check import RollCheck
from gmscreen.game import Game
from gmscreen.model.actions import Action, Area
from gmscreen.model.events import Event
from gmscreen.odds.question import Question
from gmscreen.rules.check import Target
from gmscreen.table.table import Table

_ARTICLES = {Area.STEALTH: "hiding", Area.TALK: "attitude", Area.TRAVEL: "travel"}
_LAYOUT_DEPTH = 3
IDLE_MILLISECONDS = 40  # after a change in a fight, by when it has been painted


def _finish_layouts() -> None:
    """Each layout asks for the next one out by an event, and a widget that is shown asks so for its paint.

    A chart has the window painted before those events have their turn, so a panel would be painted twice.
    """
    for _ in range(_LAYOUT_DEPTH):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)


class Session(Table, QObject):
    """It adds only what belongs to views: the line being typed, and the rule that the reference shows."""

    changed = Signal()  # The campaign, the selection or the loaded roll has changed.
    loaded = Signal()  # A roll is ready for its dice, so the dice boxes take the keyboard.
    asked = Signal()  # The question that the odds follow may have changed. It also follows every `changed`.
    roll_wanted = Signal()  # A panel's button asks for the loaded roll to be made.
    turned_to = Signal(object)  # Play has turned to this `Area`, so its tracker opens.
    panel_wanted = Signal(str)  # The dock of this name is to come forward.
    expand_wanted = Signal(str)  # The dock of this name is to have the window or, if it has, to give it back.
    screen_measured = Signal(float)  # the diagonal of the players' screen in inches, or 0 for the system's figure
    risk_wanted = Signal()  # Odds is to show the risk of the live scene's fight.
    plans_compared = Signal()  # A typed line has compared plans, which Odds is to show side by side.
    turn_began = Signal()
    rolled = Signal()  # Something with dice has been played.
    prepared_changed = Signal()  # Prep has turned to another scene.
    turn_foreseen = Signal(object)  # The GM is idle, so panels may work out what they will show of this `TurnAhead`.
    line_aimed = Signal(object)  # A target for the line in the command bar.

    def __init__(self, game: Game) -> None:
        QObject.__init__(self)
        Table.__init__(self, game)
        self.typed: Question | None = None  # the line in the command bar, while it is a roll
        self.subject = ""  # what the reference is to show: a skill, or an article's key
        self.is_new_turn = False  # whether the change that is being told began a turn
        self._prepared = game.campaign.live
        self._last_live = game.campaign.live
        self.is_preparing = False  # whether Prep is in sight
        self.is_screen_on = False  # whether the player window is open
        self._looked_ahead_at = -1  # a `version`
        self._idle = QTimer(self, singleShot=True, interval=IDLE_MILLISECONDS)
        self._idle.timeout.connect(self._look_a_turn_ahead)

    @property
    def prepared(self) -> int:
        """The scene that Prep shows, which need not be the live one."""
        return self._prepared if self._prepared in self.campaign.scenes else self.campaign.live

    @property
    def scene_in_sight(self) -> int | None:
        """The scene that the menus add to: Prep's while it is in sight, or else None for the live one."""
        return self.prepared if self.is_preparing else None

    @property
    def on_show(self) -> str:
        """The words that mark what has been put on the players' screen."""
        return "On show" if self.is_screen_on else "Screen is off"

    def prepare(self, scene: int) -> None:
        """Turn Prep to a scene, without starting it."""
        self._prepared = scene
        self.prepared_changed.emit()

    def on_changed(self) -> None:
        if self.campaign.live != self._last_live:  # Prep follows the party.
            self._last_live = self.campaign.live
            self._prepared = self.campaign.live
        try:
            self.changed.emit()
            self.asked.emit()
            if self.is_new_turn:
                _finish_layouts()
        finally:
            self.is_new_turn = False
        if self.campaign.scene.fight:
            self._idle.start()

    def _look_a_turn_ahead(self) -> None:
        from gmscreen.table.turn_ahead import turn_ahead

        if self._looked_ahead_at != self.version and (ahead := turn_ahead(self.campaign, self.roles)):
            self._looked_ahead_at = self.version
            self.turn_foreseen.emit(ahead)

    def on_loaded(self) -> None:
        if self.roll:
            self.turned_to.emit(self.roll.area)
        self.loaded.emit()

    def on_played(self, event: Event) -> None:
        if event.rolls:
            self.rolled.emit()
        if event.area is not Area.FIGHT or self.campaign.scene.fight:  # Wounds are logged as fighting too.
            self.turned_to.emit(event.area)
        if event.action is Action.START_SCENE and self._is_on_the_scenes_journey():
            self.turned_to.emit(Area.TRAVEL)

    def _is_on_the_scenes_journey(self) -> bool:
        scene, road = self.campaign.scene, self.campaign.road
        return bool(scene.route and scene.route.name == road.journey and not road.arrived and not scene.fight)

    def on_turn(self) -> None:
        self.turned_to.emit(Area.FIGHT)
        self.turn_began.emit()
        self.is_new_turn = True

    def load(self, roll: Rolling, subject: str = "") -> None:
        """Load a roll. `subject` is what the reference then shows, if not a plain check's skill."""
        self.typed = None
        if isinstance(roll, RollCheck):
            subject = subject or roll.skill
        self.subject = subject or _ARTICLES.get(roll.area, self.subject)
        super().load(roll)

    def take(self, offer: Offer) -> None:
        """An offered power that consists of a spell is loaded as that spell, which only the library knows."""
        if self.campaign.scene.fight:
            from gmscreen.table.targeting import spell_offered

            if cast := spell_offered(self.campaign, self.game.library, offer.request):
                self.load_power(cast)
                return
        super().take(offer)

    def load_power(self, roll: Rolling) -> None:
        """Load a power or a spell, and bring forward the list in which its targets are clicked."""
        self.load(roll)
        if not roll.aimed_at():
            self.panel_wanted.emit("fight")
            self.loaded.emit()

    @property
    def question(self) -> Question | None:
        """What the odds follow: a roll that is being typed, or else the loaded one."""
        if self.typed:
            return self.typed
        return Question(self.roll, force=True) if self.roll else None

    def show_risk(self) -> None:
        self.panel_wanted.emit("odds")
        self.risk_wanted.emit()

    def set_target(self, target: Target) -> None:
        """Give a new DC or level to whatever the odds follow."""
        if self.typed:
            self.line_aimed.emit(target)
        elif self.roll:
            self.adjust(replace(self.roll.approach, target=target))

    def follow_line(self, question: Question | None, subject: str = "") -> None:
        self.typed = question
        self.subject = subject or self.subject
        self.asked.emit()
