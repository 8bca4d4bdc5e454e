"""Mends small words that Whisper nearly got."""

import re

from sayso.wording.misheard_names import with_names_mended
from sayso.wording.spoken_names import written
from sayso.workspace.index import FileIndex

_NAME = r"[\w/-]+\.\w+"
# Each counts only where the word as written would make no sense.
_SOUNDALIKES = {
    r"\b(file|folder|directory) call(?= (?!it\b|that\b)\w)": r"\1 called",
    rf"\bfile(?:main|,? main\.(?=\w{{5}}))(?={_NAME})": "file named ",
    r"\b(and|then) say (it|that|this)(?= (?:as|to|in)\b|[,.]|$)": r"\1 save \2",
    rf"\b(and|then) (?:say|saved?) (?:it|that|the|did),? (?:is|has|says)(?= {_NAME})": r"\1 save it as",
    rf"\b(save (?:it|that|this)(?: in there)?) (?:is|has|says)(?= {_NAME})": r"\1 as",
    rf"({_NAME}),? (?:same|sane)\b,?(?! (?:folder|directory|place|thing|as|for|with)\b)(?= \w)": r"\1 saying",
    r"\b(in|into|inside) their(?= (?:called|named|as|and|too|please)\b|[,.]|$)": r"\1 there",
    r"\b(?:or|are|er|uh|oh|um),? know\b(?! (?:what|how|if|where|why|when|that|about)\b)": "oh no",
    r"\bknow(?=,? (?:wait|not|actually|sorry|no)\b)(?<!\bI know)(?<!\byou know)(?<!'t know)": "no",
    rf"({_NAME},?) scratch(?:ed)?(?: the| at)?(?=,? {_NAME})": r"\1 scratch that",
    r"\b(a (?:new )?\w+)'s(?= (?:sub)?(?:folder|directory)\b)": r"\1s",
    r"\b(?:clip|click|quick) ?board\b": "clipboard",
    r"\bdock? ?(string|stream)(s?)\b": r"docstring\2",
    r"\bjava script\b": "JavaScript",
    r"^(?:a pen|a pend|upend)\b": "Append",
    r"^remain(?= .* (?:to|as) )": "Rename",
    r"^(?:un|um)-?(?=(?:make|create|write|code|give|gimme|add|put|move|open|delete|show|list|can)\b)": "Um, ",
    r"^(?:I'll|all) (?:write|right)\b,?(?= (?:summari[sz]e|delete|open|read|move|create|make|add|write)\b)": "Alright,",
    r"\bunder ?score(?=[a-z]{2,}\.\w)": "underscore ",
    r"^write,(?= \w)": "Right,",
    r"\b([a-z]),? colon,? ?/": r"\1:/",
}


def mended(text: str, index: FileIndex) -> str:
    for sound, word in _SOUNDALIKES.items():
        text = re.sub(sound, word, text, flags=re.I)
    # A mended suffix can turn the words before it into a name: "to do.md".
    return written(with_names_mended(text, index), heard=True)
