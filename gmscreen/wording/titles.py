"""The title of each action."""

import re

from gmscreen.model.actions import Action
from gmscreen.model.campaign import THE_PARTY
from gmscreen.model.events import Event
from gmscreen.names import listed

# <rolls|roll> agrees with {who}. What is in [brackets] is left out if the blank in it is empty.
_TITLES = {
    Action.CHECK: "{who} <rolls|roll> {subject}[ against {whom}]",
    Action.PREPARED_CHECK: "{who}: {subject}",
    Action.COMPARE: "{subject} compared: {who} <wins|are level>",
    Action.ROLL_DICE: "Roll {subject}",
    Action.HIDE: "{who} <tries|try> to hide",
    Action.MOVE: "{who} moves {subject} ft",
    Action.REROLL: "{who} rerolls {subject}, {detail}",
    Action.SEARCH: "{who} <searches|search> for {whom}",
    Action.COVER: "{who} <has|have> {subject} cover",
    Action.NOISE: "{who} <makes|make> a noise",
    Action.ATTACK: "{who} attacks",
    Action.ATTACK_WITH_KEYWORD: "{who} attacks with the Hidden keyword",
    Action.END_ACTION: "{who} <ends|end> the action",
    Action.REVEAL: "{who} <is|are> revealed",
    Action.TALK: "{who} talks to {whom}",
    Action.BARGAIN: "{who} bargains with {whom}",
    Action.DECEIVE: "{who} tries to deceive {whom}",
    Action.INTIMIDATE: "{who} tries to intimidate {whom}",
    Action.SETBACK: "A setback with {whom}",
    Action.SWAY: "On {whom}, {subject} {detail}",
    Action.NEW_CONVERSATION: "A new conversation",
    Action.MARCH: "March: {subject}",
    Action.REST: "Long rest",
    Action.CAMP: "Camp",
    Action.JOURNEY: "Journey: {subject}, {detail}",
    Action.SET_ROAD: "{subject}",
    Action.NAVIGATE: "{who} navigates",
    Action.SHELTER: "{who} shelters {whom}{detail}",
    Action.FORAGE: "{who} forages",
    Action.ATTEMPT: "{who}: {subject}",
    Action.SET_PIPS: "{subject} set by hand",
    Action.INVESTIGATE: "{who} investigates {subject}[ ({detail})]",
    Action.FILL_BLANK: "What {detail} learned about {subject}",
    Action.LOOK: "{who} <looks|look> for {subject}",
    Action.DISARM: "{who} tries to disarm {subject}",
    Action.SPRING: "{subject} springs on {who}",
    Action.ASK: "{who} asks: {subject}",
    Action.DETECT: "{who} detects magic",
    Action.RITUAL: "{who} casts a ritual",
    Action.AFFLICT: "{whom}: {subject}",
    Action.DIAGNOSE: "{whom}’s {subject} is {detail}",
    Action.RECOVER: "{who} fights {subject}",
    Action.TREAT: "{who} treats {whom}’s {subject}",
    Action.STABILIZE: "{who} tries to stabilise {whom}",
    Action.MEND: "{who} mends {whom}",
    Action.NOTE: "Note",
    Action.JOIN: "{who} <joins|join> the {subject}",
    Action.EDIT: "{whom} changed",
    Action.RENAME: "{whom} is now {subject}",
    Action.DUPLICATE: "{who} is a copy of {whom}",
    Action.SEAT: "{who} sits {detail}[ {whom}]",
    Action.REMOVE: "{whom} removed",
    Action.BRING_BACK: "{who} is back",
    Action.ENTER: "{who}: in {subject}",
    Action.LEAVE: "{who}: out of {subject}",
    Action.IMPORT: "Imported {subject}",
    Action.START_SCENE: "Scene: {subject}",
    Action.WAIT: "Wait {subject}",
    Action.SET_CLOCK: "It is {subject}",
    Action.EFFECT: "{whom}{subject}: {detail}",
    Action.NEW_SCENE: "New scene: {subject}",
    Action.EDIT_SCENE: "{subject}: {detail}",
    Action.COPY_SCENE: "{subject} is a copy of {detail}",
    Action.MOVE_SCENE: "{subject} comes {detail}",
    Action.REMOVE_SCENE: "Scene removed: {subject}",
    Action.LOAD_SCENE: "Scene loaded: {subject}",
    Action.PREPARE: "Prepared: {subject}",
    Action.SET_CHALLENGE: "Challenge: {subject}",
    Action.CONCEAL: "Hidden: {subject}, {detail}",
    Action.SET_TRAP: "Trap: {subject}",
    Action.STAND_IN: "For {subject}, roll {detail}",
    Action.TOPIC: "Topic: {subject}",
    Action.FACT: "A fact about {subject}",
    Action.DISCARD: "Removed the {detail} {subject}",
    Action.RENAME_CAMPAIGN: "The campaign is now {subject}",
    Action.RESTORE: "Restored the backup of {subject}",
    Action.HOUSE_RULES: "House rules changed",
    Action.UNDO: "Undone: {subject}",
    Action.REDO: "Redone: {subject}",
    Action.STRIKE: "Entry {about} struck out",
    Action.UNSTRIKE: "Entry {about} restored",
    Action.REMARK: "Note on entry {about}",
    Action.CORRECT: "Entry {about} corrected",
    Action.RETRACT: "Entry {about} retracted",
    Action.TITLED: "{subject}",
}
_VERB = re.compile(r"<([^|]*)\|([^>]*)>")
_OPTIONAL = re.compile(r"\[([^{]*\{(\w+)\}[^\]]*)\]")


def title(event: Event) -> str:
    blanks = {
        "who": THE_PARTY if event.party else listed(who.name for who in event.who),
        "whom": listed(who.name for who in event.whom),
        "subject": event.subject,
        "detail": event.detail,
        "about": str(event.about),
    }
    singular = event.party or len(event.who) == 1
    template = _VERB.sub(r"\1" if singular else r"\2", _TITLES[event.action])
    template = _OPTIONAL.sub(lambda part: part[1] if blanks[part[2]] else "", template)
    return template.format_map(blanks)
