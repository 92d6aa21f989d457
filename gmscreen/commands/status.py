"""The verb that tells how things stand."""

from gmscreen.commands import answers
from gmscreen.commands.meaning import Meaning, answering
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Verb
from gmscreen.grammar.words import Words


def _status(words: Words) -> Meaning:
    campaign = words.campaign
    nouns.offer_cast(words)
    if not words.peek():
        return answers.overall
    each = [answers.character(campaign, campaign.cast[who]) for who in nouns.who(words)]
    # The text tells of everyone named. The other keys have room for the first alone.
    text = "\n".join(answer["text"] for answer in each)
    return answering({**each[0], "text": text})


STATUS = Verb("status [WHO]", "Tell what is in force.", _status)
