"""Whom a text speaks to, judged by its words alone: the players, or the GM."""

import re
from enum import Enum, auto
from functools import lru_cache

from gmscreen.importers.adventure.vocabulary import PLACE


class Voice(Enum):
    GM = auto()  # rules, advice, a plain secret, or talk about the players and the book
    KNOWING = auto()  # seems to tell what is hidden, past or planned
    ADDRESS = auto()  # tells the players what they see or do
    SPEECH = auto()  # the words of somebody in the story
    FIRST_PERSON = auto()  # a letter or a diary, or else the author's own remark
    DESCRIPTION = auto()  # what anybody there would notice
    NEUTRAL = auto()


# A quotation that is never closed ends with its paragraph.
_SPEECH = re.compile(r"“[^“”]+”|“[^“”\n]+$|(?<!\w)\"(?=\S)(?:[^\"]+(?<=\S)\"|[^\"\n]+$)|«[^«»]+»", re.MULTILINE)
_DC = re.compile(r"\bDC\W{0,2}\d")
_RULES = re.compile(
    r"\bDC\W{0,2}\d|\b\d{0,2}d(?:4|6|8|10|12|20|100)\b|\b(?:AC|CR|EL|HP|hp|XP)\W{1,2}\d|\d ?(?:XP|hp|HP)\b|\[\[/|@Check"
    r"|\b(?:[A-Z][a-z]+\)?|skill|ability) (?:check|save)s?\b(?! (?:the|you|your|us|me|his|her|their)\b)"
    r"|(?i:\b(?:saving throws?|hit points?|armou?r class|stat ?blocks?|bonus actions?|(?:attack|damage) rolls?"
    r"|(?:dis)?advantage on|difficult terrain|(?:short|long) rest|(?:each|per|\d+) rounds?|passive perception)\b)"
    r"|(?<![\w-])[+−]\d|\bSpeed\W{1,2}\d|\b[Aa]s an action\b"
)
_BOOK_PARTS = "adventure|chapter|module|encounter|scene|section|arc|act|campaign|one-?shot|sidebar|scenario|supplement"
_TABLE_TALK = re.compile(
    r"\b(?:N?PC|[GD]M)s?\b|(?i:\b(?:(?:game|dungeon) ?master|referee|players?(?=[’']| char)"
    r"|(?:the|your|a|any|each|for|if|all|new) (?:players?|characters?)(?! of\b| (?:carved|etched|written|are carved))"
    rf"|this (?:{_BOOK_PARTS})|(?:previous|next|following) (?:chapter|section|encounter|scene)"
    r"|your (?:campaign|game|setting|session)|(?:chapter|appendix|page|pg?\.) ?\d+|appendix [a-z]"
    r"|see (?:area|room) \w?\d|\d+(?:st|nd|rd|th)[- ]level|levels? \d+|read[- ]aloud|role-?play\w*"
    r"|copyright|licen[cs]ed? under"
    r"|(?:art|artwork|maps?|illustrations?|written|created|designed) (?:by|created)|wizards of the coast)\b|©|https?:)"
)
_SENTENCE = r"(?:^|[.!?:;] |\()"
_ADVICE = re.compile(
    rf"{_SENTENCE}(?:Roll(?! (?:for )?[Ii]nitiative!)|Describe|Award|Remove|Add|Replace|Adjust|Refer"
    r"|Note that|Feel free"
    r"|Emphasi[sz]e|Paraphrase|Encourage|Allow (?!me|us)|Consult|Reveal|Treat|Continue (?:to|with)"
    r"|Proceed to|Skip|Use the)\b"
    r"|(?i:\b(?:you (?:can|may|might|could|should) (?:also |always )?(?:wish|want|use|run|skip|adjust|replace|describe"
    r"|award|allow|substitute|add|modify|introduce)|if you (?:are running|run|use|prefer)|at your discretion"
    r"|I (?:like to|recommend|suggest running)|my (?:players|campaign|game|playtest\w*)"
    r"|as you see fit|(?:do not|don[’']t|never) (?:tell|reveal|mention) (?:them|this))\b)",
    re.MULTILINE,
)
_THE_PARTY = re.compile(r"\b(?:the|a) (?:party|adventurers|heroes|investigators)\b(?! of\b)", re.IGNORECASE)
_SECRET = re.compile(
    r"\b(?:secretly|unbeknown\w*|in (?:reality|disguise)|posing as|(?:do|does) not notice"
    r"|(?:is|are),? (?:(?:really|actually|in (?:fact|truth)),? (?:an?|the)|(?:trapped|cursed|poisoned|lying)[.,;]"
    r"|(?:an? )?(?:mimic|illusion|doppelg[aä]nger|traitor)s?|(?:hidden|concealed) (?:in|under|inside) the))(?!\w)",
    re.IGNORECASE,
)
_KNOWING = re.compile(
    r"\b(?:secrets?|unknown to|in (?:truth|fact)|actually|(?:is|are) really|(?:days|weeks|months|years|centuries) ago"
    r"|(?:killed|murdered|stole|poisoned|kidnapped|bribed|hired) (?:the|his|her|their|an?)|(?:wants?|hopes?) to"
    r"|can be found|usually|at any given time|originally|will\b(?! of)|knows? how|(?:heroes|characters) (?:can|may)"
    r"|(?:to|in|from|\(?area|\(?room) (?-i:[A-Z]\d+[a-z]?|\d+[A-Z])|(?:area|room) \d+|searching the|vs\b"
    r"|believes|works for|the (?:true|real)|(?:password|answer|solution|combination) is"
    r"|(?:is|are|lies?) (?:\w+ly )?(?:hidden|concealed|trapped|cursed|poisoned|disguised|invisible|lying\b(?! [a-z]))"
    r"|hidden (?:door|compartment|passage|switch|lever|trap)|(?:hides?|hiding|lurks?|lurking) (?:in|behind|under|here)"
    r"|traps?\b|mimic\b|illusion|illusory|doppelg[aä]nger|ambush\w*|false bottom|pretend\w*|betray\w*|traitor"
    r"|(?:plans?|intends?|plots?) to|(?:does not|doesn[’']t|do not|don[’']t) know|knows (?:that|where|about|nothing)"
    r"|attacks? (?:anyone|on sight|if|when)"
    r"|any(?:one|body| creature) (?:who|that)|worth \d|(?:is|are) (?:resistant|immune|vulnerable)"
    r"|if (?:they|he|she|it|anyone|someone|asked|attacked|questioned|pressed|\w+ed)\b)"
    rf"|{_SENTENCE}(?:if|unless|should) (?!you)",
    re.IGNORECASE | re.MULTILINE,
)
_YOU = re.compile(r"\b(?:you|yours?|yourself|yourselves)\b", re.IGNORECASE)
_YOU_ARE_THERE = re.compile(
    r"(?<!\bif )\byou(?: (?:all|can|can[’']t|cannot|could|now|also|just|finally|\w+ly|begin to|have|are)"
    r"|[’']ve|[’']re){0,3} "
    r"(?:see|saw|hear|smell|feel|felt|notic|spot|sens|glimps|catch|make out|recogni[sz]|enter|step|approach|arriv|reach"
    r"|walk|wad|climb|descend|emerg|stand|awak|wak|travel|cross|pass|open|push|peer|look|watch|discover|greet|come|came"
    r"|find (?:yoursel|an? )|follow|leav|mov|rid|sit|gather|draw|round|turn|make your)"
    r"|\b(?:before|ahead of|in front of|behind|around|above|below|beneath|beyond|towards?|at|past|over|greets?|meets?"
    r"|watch(?:es)?|surrounds?|hits?|strikes?) you\b"
    r"|\byour (?:feet|eyes|ears|nose|nostrils|skin|face|boots|knees|left|right|attention|way|torch\w*|light"
    r"|breath|path)",
    re.IGNORECASE,
)
_SAYS = re.compile(r"\b(?:says|shouts|whispers|hisses|growls|cries|calls out|replies|asks): ")
_I = re.compile(r"\b(?:I(?![.)])|[Mm]y|me|[Ww]e|us|[Oo]ur)\b")
_SEEN = re.compile(
    r"\b(?:stand|lie|hang|rise|loom|stretch|lean|rest|sit|fill|line|cover|lead|open|flicker|glow|burn|drip|echo|smell"
    r"|reek|gleam|drift|swirl|dominate|descend|bar|block|creak|tower|shine|flow|litter|adorn)(?:s|ed)?\b"
    r"|\b(?:air|wall|floor|ceiling|door|doorway|light|shadow|dust|stone|wooden|scent|stench|sound|dark|darkness|smoke"
    r"|wind|mist|fog|window|torch|torche|candle|tree|water|cold|damp|narrow|eye|hair"
    r"|fire|flame|lantern|iron|marble|moss|rubble|bone|statue|pillar|altar|table|shelves|rug|cobweb|puddle|rain|snow|sky"
    r"|sun|moon|path|quiet|silent|silence|faint|dim|empty|huge|massive|tall|rotten|rusted|rusty|broken|corner)s?\b",
    re.IGNORECASE,
)
_FEW_WORDS = 5  # so few that one sight makes them a description
_WORDS_PER_I = 40
_MOST_READ = 6000  # characters


@lru_cache(maxsize=4096)
def voice_of(words: str) -> Voice:
    """The voice of a plain text. What stands in quotation marks is said in the story, and may speak of anything."""
    words = words[:_MOST_READ]
    told = _SPEECH.sub(" ", words)
    if _RULES.search(words) or _TABLE_TALK.search(told) or _ADVICE.search(told):
        return Voice.GM
    is_first_person = len(_I.findall(told)) * _WORDS_PER_I > len(told.split())
    if _SECRET.search(told) and not is_first_person:
        return Voice.GM
    if _YOU_ARE_THERE.search(told):
        return Voice.ADDRESS
    if _THE_PARTY.search(told):
        return Voice.GM
    if is_first_person:
        return Voice.FIRST_PERSON
    if _KNOWING.search(told):
        return Voice.KNOWING
    if len(told) * 2 < len(words) or _SAYS.search(told):
        return Voice.SPEECH
    sights = len(_SEEN.findall(told)) + len(PLACE.findall(told))
    if sights > 1 or (sights and len(told.split()) <= _FEW_WORDS):
        return Voice.DESCRIPTION
    return Voice.SPEECH if _YOU.search(told) and words.rstrip().endswith(("!", "?")) else Voice.NEUTRAL


def says_you(words: str) -> bool:
    return _YOU.search(words) is not None


def is_about_the_rules(words: str) -> bool:
    """Whether a text gives numbers, rolls or advice on running it."""
    words = words[:_MOST_READ]
    return voice_of(words) is Voice.GM and bool(_RULES.search(words) or _ADVICE.search(words))


def is_about_the_game(words: str) -> bool:
    """Whether a text speaks of the players, the book or the rules, and not to the players. No label outweighs that."""
    if voice_of(words) is not Voice.GM:
        return False
    told = _SPEECH.sub(" ", words[:_MOST_READ])
    return not _YOU_ARE_THERE.search(told) and bool(_TABLE_TALK.search(told) or _DC.search(told))
