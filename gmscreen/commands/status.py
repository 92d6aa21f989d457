"""The `status` verb."""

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
    # The text covers everyone named, but the other JSON keys describe only the first.
    text = "\n".join(answer["text"] for answer in each)
    return answering({**each[0], "text": text})


STATUS = Verb("status [WHO]", "Tell what is in force.", _status)
