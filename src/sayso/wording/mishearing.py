"""Mends names and small words that Whisper nearly got."""

import re

from rapidfuzz.distance import Levenshtein

from sayso.wording import vocabulary as v
from sayso.wording.file_types import LANGUAGE_WORDS, SUFFIXES
from sayso.workspace.draft import name_of, suffix_of
from sayso.workspace.index import FileIndex, stem_of

_USUAL_SUFFIXES = ("md", "txt", "py", "js", "csv", "pdf", "json", "html")
_WEB_SUFFIXES = frozenset("com org net io edu gov co de es uk me m".split())
_SMALL_WORDS = v.VERBS | v.PREPOSITIONS | v.DETERMINERS | {"file"}
_NAMES_IT = re.compile(r"\b(?:called|named|(?:call|name) it|as) $")
_SOUNDALIKES = {
    r"\b(file|folder|directory) call(?= (?!it\b|that\b)\w)": r"\1 called",
    r"\b(and|then) say (it|that|this)(?= (?:as|to|in)\b|[,.]|$)": r"\1 save \2",
}
# Words that lead up to a name, and that Whisper writes as its first syllables.
_LEAD_IN = re.compile(
    r"(?i)(?:^(create|make)|\b(file(?=name)|no(?= ?wait)) ?(name|wait))_?(?=[a-z][\w-]{3,}\.\w)"
    r"|(?<!\S)(in|to|into|from|under|^read|^open|^delete|^list)(?=/\w)"
)


def mended(text: str, index: FileIndex) -> str:
    def mend(match: re.Match[str]) -> str:
        stem, *parts = match[0].split(".")
        if len(parts) > 1 and parts[0].lower() in SUFFIXES and parts[1].lower() in v.FUNCTION_WORDS | v.VERBS:
            return f"{stem}.{parts[0]}. {'.'.join(parts[1:])}"  # the next sentence, without its space
        if parts[-1].lower() in SUFFIXES:
            return _unglued(match[0], index)
        if parts[-1].lower() in _WEB_SUFFIXES:
            return match[0]
        files = [path for path in index.named(stem) if not index.is_folder(path)]
        if len(files) == 1 and not _is_being_named(match):
            return stem + suffix_of(files[0])
        near = [suffix for suffix in _USUAL_SUFFIXES if Levenshtein.distance(suffix, "".join(parts).lower()) == 1]
        return f"{stem}.{near[0]}" if len(near) == 1 else match[0]

    def rejoin(match: re.Match[str]) -> str:
        is_a_word = match[2].lower() in v.FUNCTION_WORDS | v.FOLDER_WORDS | LANGUAGE_WORDS or index.named(match[2])
        return match[0] if is_a_word else f"{match[1]} {match[2]} "

    def set_apart(lead: re.Match[str]) -> str:
        name = re.split(r"[./]", lead.string[lead.start() :], maxsplit=1)[0]
        is_one_name = index.named(name) or _is_being_named(lead)
        return lead[0] if is_one_name else " ".join(filter(None, lead.groups())) + " "

    text = _LEAD_IN.sub(set_apart, text)
    for sound, word in _SOUNDALIKES.items():
        text = re.sub(sound, word, text, flags=re.I)
    text = re.sub(r"\b(in|as|called|named) (\w+), (?=\w+\.\w)", rejoin, text)  # a comma inside a name
    return re.sub(r"\b[^\W\d][\w-]+(?:\.[^\W\d][\w']*)+", mend, text)


def _is_being_named(name: re.Match[str]) -> bool:
    return bool(_NAMES_IT.search(name.string, max(0, name.start() - 12), name.start()))


def _unglued(name: str, index: FileIndex) -> str:
    """ "opennotes.txt" is two words when notes.txt exists and it does not."""
    for length in range(2, 10) if not index.named(stem_of(name)) else []:
        rest = name[length:].lstrip("._")
        if name[:length].lower() in _SMALL_WORDS and rest.lower() in [
            name_of(path).lower() for path in index.named(stem_of(rest))
        ]:
            return f"{name[:length]} {rest}"
    return name
