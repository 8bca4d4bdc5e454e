"""A request as a row of words that patterns can be matched against."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from sayso.wording.vocabulary import GLOSSARIES

_QUOTES = "\"“”„'‘’`"
# A quoted file name is one word, spaces and all.
_WORD = re.compile(r"""["“'][^"“”'\n]{1,80}\.\w{1,5}["”'][.,;:!?]*(?!\S)|\S+""")
_POSSESSIVE = re.compile(r"(?:(?<=\.\w\w)|(?<=\.\w\w\w))['’]s$")


@dataclass(frozen=True)
class Word:
    text: str
    key: str
    """Lower case, and in English if it is one of the small words."""
    start: int
    end: int
    pause: str
    """The punctuation after it."""


class Words:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.words: list[Word] = []
        for match in _WORD.finditer(text):
            inner = match[0].lstrip(f"{_QUOTES}(¿¡")
            core = inner if inner == ".." or inner.endswith("/..") else inner.rstrip(f"{_QUOTES}).,;:!?…—")
            core = _POSSESSIVE.sub("", core)
            start = match.end() - len(inner)
            if core.strip("-–—"):
                key = core.lower().replace("’", "'").replace(" ", "_")
                pause = inner[len(core) :].strip(f"{_QUOTES})s")[:1]
                self.words.append(Word(core, GLOSSARIES[language].get(key, key), start, start + len(core), pause))
        self.keys = [word.key for word in self.words]

    def __len__(self) -> int:
        return len(self.words)

    def key(self, place: int) -> str:
        return self.keys[place] if 0 <= place < len(self) else ""

    def pause_before(self, place: int) -> str:
        return self.words[place - 1].pause if 0 < place <= len(self) else ""

    def later_sentences(self) -> list[int]:
        """Where each sentence but the first begins."""
        return [place for place in range(1, len(self)) if self.pause_before(place) in (".", "!", "?")]

    def said(self, start: int, stop: int | None = None) -> str:
        """Words `start` to `stop` as they were said, without the punctuation around them."""
        chosen = self.words[start:stop]
        return self.text[chosen[0].start : chosen[-1].end] if chosen else ""

    def find(self, pattern: str, start: int = 0) -> range | None:
        """The places of the first whole words, from `start` on, whose keys match `pattern`."""
        return self._places(_compiled(pattern).search(self._line, self._offset(start)))

    def at(self, pattern: str, start: int) -> range | None:
        return self._places(_compiled(pattern).match(self._line, self._offset(start)))

    def skip(self, keys: frozenset[str], start: int) -> int:
        """The first place from `start` on whose word is not one of `keys`."""
        while self.key(start) in keys:
            start += 1
        return start

    @cached_property
    def _line(self) -> str:
        return " ".join(self.keys)

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(len(key) + 1 for key in self.keys)]

    def _offset(self, place: int) -> int:
        return self._offsets[min(max(place, 0), len(self))]

    def _places(self, match: re.Match[str] | None) -> range | None:
        if not match or not match[0]:
            return None
        first = self._line.count(" ", 0, match.start())
        return range(first, first + match[0].count(" ") + 1)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
