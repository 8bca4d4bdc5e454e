"""Cutting a long text into passages, and choosing the ones worth reading."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from sayso.cancel import Cancel
from sayso.encoder import Encoder
from sayso.wording.vocabulary import FUNCTION_WORDS

PASSAGE_CHARACTERS = 240
# A sentence cut short can lose its "except", and say the opposite.
LONGEST_SENTENCE = 800
MOST_COMPARED = 1200
GAP = "\n[…]\n"
STEM_LETTERS = 6
REPEATS_ABOVE = 0.7
# What a word is still worth after each chosen passage that has it.
ALREADY_TOLD = 0.6
APPENDIX_SHARE = 0.12
_APPENDIX = re.compile(
    r"^[#* ]*(?:(?:appendix|exhibit|annex) \w{1,3}(?:\s?[:–—-][^\n]*)?|references|bibliography)[* ]*$", re.I | re.M
)
SENTENCE_END = re.compile(
    r"""(?:(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)(?<!\n\d\.)|(?<=[.!?]["”]))(?=\s+[^a-z])|(?=\n\n)"""
)


def passages(text: str, size: int) -> list[str]:
    """All of the text, in runs of whole sentences of at most `size` characters, or one longer sentence."""
    pieces, longest = [""], max(size, LONGEST_SENTENCE)
    for sentence in SENTENCE_END.split(text):
        for start in range(0, len(sentence), longest):
            if len(pieces[-1]) + len(part := sentence[start : start + longest]) > size:
                pieces.append("")
            pieces[-1] += part
    return [piece.strip() for piece in pieces if piece.strip()]


def excerpt(text: str, budget: int, cancel: Cancel) -> str:
    """About `budget` characters from across the text. Appendices get few, or they would pass for its subject."""
    # Nearer the start than this, such a heading is a line of the table of contents.
    appendix = _APPENDIX.search(text, len(text) // 10)
    body = text[: appendix.start()] if appendix else text
    if not appendix or len(body) < budget:
        return _informative(text, budget, cancel)
    rest = int(budget * APPENDIX_SHARE)
    return _informative(body, budget - rest, cancel) + GAP + _informative(text[len(body) :], rest, cancel)


def _informative(text: str, budget: int, cancel: Cancel) -> str:
    """The opening, the ending, the best passage of each stretch, then the best that are left."""
    pieces = [" ".join(piece.split()) for piece in _candidates(text)]
    merit, chosen, room = _Merit(pieces, cancel), set[int](), budget

    def choose_from(places: Iterable[int]) -> bool:
        nonlocal room
        fitting = [place for place in places if place not in chosen and (len(pieces[place]) < room or not chosen)]
        if fitting:
            chosen.add(best := merit.take_best(fitting))
            room -= len(pieces[best]) + len(GAP)
        return bool(fitting)

    everywhere = range(len(pieces))
    stretches = np.array_split(everywhere, budget // LONGEST_SENTENCE + 2)
    for places in (everywhere[:1], everywhere[-1:], *(stretch.tolist() for stretch in stretches)):
        choose_from(places)
    while choose_from(everywhere):
        cancel.check()
    return _joined(pieces, chosen)


class _Merit:
    """How much a passage says, for its length, about what the text keeps returning to and no other has told."""

    def __init__(self, pieces: Sequence[str], cancel: Cancel) -> None:
        self._stems = [_stems(piece) for piece in pieces]
        fresh: dict[int, set[str]] = {}
        for place, own in enumerate(self._stems):
            cancel.check()
            if not any(len(own & earlier) > REPEATS_ABOVE * len(own) for earlier in fresh.values()):
                fresh[place] = own
        counts = Counter(stem for own in fresh.values() for stem in own)
        self._worth = defaultdict(float, {stem: math.log(count) for stem, count in counts.items()})
        self._weights = [
            _prose(piece) / (len(piece) + PASSAGE_CHARACTERS) * (1 if place in fresh else 0.1)
            for place, piece in enumerate(pieces)
        ]

    def take_best(self, places: Iterable[int]) -> int:
        worth, stems = self._worth, self._stems
        best = max(places, key=lambda place: self._weights[place] * sum(worth[stem] for stem in stems[place]))
        for stem in stems[best]:
            worth[stem] *= ALREADY_TOLD
        return best


def relevant(text: str, budget: int, about: str, encoder: Encoder, cancel: Cancel) -> str:
    """At most about `budget` characters: the passages closest in meaning to `about`."""
    if len(text) <= budget:
        return text
    pieces, wanted, closeness = _candidates(text), encoder.encode(about), []
    for piece in pieces:
        cancel.check()
        closeness.append(encoder.encode(piece) @ wanted)
    ranked = np.argsort(closeness)[::-1]
    fits = np.cumsum([len(pieces[place]) for place in ranked]) <= budget
    return _joined(pieces, set(ranked[fits].tolist()))


def _candidates(text: str) -> list[str]:
    # Link targets and runs of spaces cost many tokens and tell nothing.
    plain = re.sub(r"[ \t]+", " ", re.sub(r"(?<=\])\([^)\s]+\)|https?://\S+", "", text))
    everything = passages(plain, PASSAGE_CHARACTERS)
    return everything[: -1 : len(everything) // MOST_COMPARED + 1] + everything[-1:]


def _stems(piece: str) -> set[str]:
    return {word[:STEM_LETTERS] for word in re.findall(r"[^\W\d]{3,}", piece.lower()) if word not in FUNCTION_WORDS}


def _prose(piece: str) -> float:
    """From 0 to 1. A table of contents has all of a text's words, in capitals, and says nothing."""
    return min(1, 9 * sum(word == word.lower() for word in re.findall(r"[^\W\d]{2,}", piece)) / len(piece))


def _joined(pieces: Sequence[str], chosen: set[int]) -> str:
    return "".join(
        ("\n" if place - 1 in chosen or not place else GAP) + pieces[place] for place in sorted(chosen)
    ).strip()
