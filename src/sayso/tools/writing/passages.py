"""Cutting a long text into passages, and choosing the ones worth reading."""

import re

import numpy as np

from sayso.cancel import Cancel
from sayso.encoder import Encoder

PASSAGE_CHARACTERS = 330
MOST_COMPARED = 1200
GAP = "\n[…]\n"


def passages(text: str, size: int) -> list[str]:
    """All of the text, in runs of whole sentences of at most `size` characters."""
    pieces = [""]
    for sentence in re.split(r"(?<=[.!?])(?=\s)|(?=\n\n)", text):
        for start in range(0, len(sentence), size):
            if len(pieces[-1]) + len(part := sentence[start : start + size]) > size:
                pieces.append("")
            pieces[-1] += part
    return [piece.strip() for piece in pieces if piece.strip()]


def excerpt(text: str, budget: int, encoder: Encoder, cancel: Cancel, about: str = "") -> str:
    """At most about `budget` characters: the opening, the ending, and the best passage of each stretch between.

    The best is the one closest to its stretch and to the whole. With `about`, the closest to that, anywhere.
    """
    if len(text) <= budget:
        return text
    # Link targets and runs of spaces cost many tokens and tell nothing.
    plain = re.sub(r"[ \t]+", " ", re.sub(r"(?<=\])\([^)\s]+\)|https?://\S+", "", text))
    everything = passages(plain, PASSAGE_CHARACTERS)
    pieces = everything[: -1 : len(everything) // MOST_COMPARED + 1] + everything[-1:]
    count = max(3, budget * len(pieces) // sum(map(len, pieces)) * 9 // 10) if pieces else 0
    if len(pieces) <= count:
        return "\n".join(pieces)
    encoded = []
    for piece in pieces:
        cancel.check()
        encoded.append(encoder.encode(piece))
    vectors = np.array(encoded)
    if about:
        chosen = sorted(np.argsort(-vectors @ encoder.encode(about))[:count])
    else:
        # A table of contents is close to everything and says nothing.
        prose = np.array([min(1, len(re.findall(r"\b[a-z]{2,}\b", piece)) / 35) for piece in pieces])
        chosen, theme = [0, 1, len(pieces) - 1], vectors.mean(axis=0)
        for stretch in np.array_split(np.arange(2, len(pieces) - 1), max(1, count - 3)):
            scores = vectors[stretch] @ (vectors[stretch].mean(axis=0) + theme) * prose[stretch]
            chosen.insert(-1, stretch[np.argmax(scores)])
    return GAP.join(pieces[place] for place in chosen)
