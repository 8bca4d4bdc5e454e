"""Mends file names that Whisper nearly got."""

import re

from rapidfuzz.distance import Levenshtein

from sayso.wording import vocabulary as v
from sayso.wording.file_types import SUFFIXES
from sayso.workspace.draft import name_of, suffix_of
from sayso.workspace.index import FileIndex, stem_of

_USUAL_SUFFIXES = ("md", "txt", "py", "js", "csv", "pdf", "json", "html")
_WEB_SUFFIXES = frozenset("com org net io edu gov co de es uk me m".split())
_SMALL_WORDS = v.VERBS | v.PREPOSITIONS | v.DETERMINERS | {"file"}


def mended(text: str, index: FileIndex) -> str:
    def mend(match: re.Match[str]) -> str:
        stem, *parts = match[0].split(".")
        if len(parts) > 1 and parts[0].lower() in SUFFIXES and parts[1].lower() in v.FUNCTION_WORDS | v.VERBS:
            return f"{stem}.{parts[0]}. {'.'.join(parts[1:])}"  # the next sentence, without its space
        if parts[-1].lower() in SUFFIXES:
            return _unglued(match[0], index)
        if parts[-1].lower() in _WEB_SUFFIXES:
            return match[0]
        if len(files := [path for path in index.named(stem) if not index.is_folder(path)]) == 1:
            return stem + suffix_of(files[0])
        near = [suffix for suffix in _USUAL_SUFFIXES if Levenshtein.distance(suffix, "".join(parts).lower()) == 1]
        return f"{stem}.{near[0]}" if len(near) == 1 else match[0]

    return re.sub(r"\b[^\W\d][\w-]+(?:\.[^\W\d][\w']*)+", mend, text)


def _unglued(name: str, index: FileIndex) -> str:
    """ "opennotes.txt" is two words when notes.txt exists and it does not."""
    for length in range(2, 10) if not index.named(stem_of(name)) else []:
        rest = name[length:].lstrip("._")
        if name[:length].lower() in _SMALL_WORDS and rest.lower() in [
            name_of(path).lower() for path in index.named(stem_of(rest))
        ]:
            return f"{name[:length]} {rest}"
    return name
