"""Everything that the log can tell of. The values are saved, so they are never changed."""

from enum import StrEnum


class Area(StrEnum):
    """What the log is filtered by."""

    CHECK = "check"
    DICE = "dice"
    STEALTH = "stealth"
    TALK = "talk"
    TRAVEL = "travel"
    TASK = "task"
    CARE = "care"
    NOTE = "note"
    CAST = "cast"
    SCENE = "scene"
    PREP = "prep"
    RULES = "rules"
    HISTORY = "history"


class Action(StrEnum):
    """Each value is the action's area, a dot, and its own name."""

    CHECK = "check.roll"
    PREPARED_CHECK = "check.prepared"
    COMPARE = "check.compare"
    ROLL_DICE = "dice.roll"

    HIDE = "stealth.hide"
    MOVE = "stealth.move"
    REROLL = "stealth.reroll"
    SEARCH = "stealth.search"
    COVER = "stealth.cover"
    NOISE = "stealth.noise"
    ATTACK = "stealth.attack"
    ATTACK_WITH_KEYWORD = "stealth.keyword"
    END_ACTION = "stealth.end"
    REVEAL = "stealth.reveal"

    TALK = "talk.talk"
    BARGAIN = "talk.bargain"
    DECEIVE = "talk.deceive"
    INTIMIDATE = "talk.intimidate"
    SETBACK = "talk.setback"
    SWAY = "talk.sway"
    NEW_CONVERSATION = "talk.conversation"

    MARCH = "travel.march"
    REST = "travel.rest"
    CAMP = "travel.camp"
    JOURNEY = "travel.journey"
    SET_ROAD = "travel.set"
    NAVIGATE = "travel.navigate"
    SHELTER = "travel.shelter"
    FORAGE = "travel.forage"

    ATTEMPT = "task.attempt"
    SET_PIPS = "task.pips"
    INVESTIGATE = "task.investigate"
    FILL_BLANK = "task.fill"
    LOOK = "task.look"
    DISARM = "task.disarm"
    SPRING = "task.spring"
    ASK = "task.ask"
    DETECT = "task.detect"
    RITUAL = "task.ritual"

    AFFLICT = "care.afflict"
    DIAGNOSE = "care.diagnose"
    RECOVER = "care.recover"
    TREAT = "care.treat"
    STABILIZE = "care.stabilize"
    MEND = "care.mend"

    NOTE = "note.note"

    JOIN = "cast.join"
    EDIT = "cast.edit"
    RENAME = "cast.rename"
    DUPLICATE = "cast.duplicate"
    SEAT = "cast.seat"
    REMOVE = "cast.remove"
    BRING_BACK = "cast.back"
    ENTER = "cast.enter"
    LEAVE = "cast.leave"
    IMPORT = "cast.import"

    START_SCENE = "scene.start"
    WAIT = "scene.wait"
    SET_CLOCK = "scene.clock"
    EFFECT = "scene.effect"

    NEW_SCENE = "prep.scene"
    EDIT_SCENE = "prep.edit"
    COPY_SCENE = "prep.copy"
    MOVE_SCENE = "prep.move"
    REMOVE_SCENE = "prep.remove"
    LOAD_SCENE = "prep.load"
    PREPARE = "prep.check"
    SET_CHALLENGE = "prep.challenge"
    CONCEAL = "prep.conceal"
    SET_TRAP = "prep.trap"
    STAND_IN = "prep.stand-in"
    TOPIC = "prep.topic"
    FACT = "prep.fact"
    DISCARD = "prep.discard"
    RENAME_CAMPAIGN = "prep.name"
    RESTORE = "prep.restore"

    HOUSE_RULES = "rules.house"

    UNDO = "history.undo"
    REDO = "history.redo"
    STRIKE = "history.strike"
    UNSTRIKE = "history.unstrike"
    REMARK = "history.remark"
    CORRECT = "history.correct"
    RETRACT = "history.retract"

    # Its title is its subject, and the event names its area: several edits as one step, or an entry of format 1.
    TITLED = "note.titled"

    @property
    def area(self) -> Area:
        return Area(self.value.partition(".")[0])
