"""Takes the letters that someone spells out in place of the word that they spell: "Reid, that's R-E-E-D"."""

import re

import jellyfish
from rapidfuzz import fuzz

# Below this, the letters are themselves what was meant: "the code, that's A-B-C".
LIKENESS = 50
_SUFFIX = r"(?:\.| dot )\w+"
_SPELLING = re.compile(
    r"(?i)[,.]? (?:and )?(?:(?:that's|that is|it's|which is)(?: spel(?:led|t))?|spel(?:led|t)(?: as)?)[,:]? "
    r"(?P<letters>[a-z](?P<gap>-|,? |\. ?)(?:(?:double[ -])?[a-z](?P=gap)){0,40}(?:double[ -])?[a-z])"
    rf"(?P<suffix>{_SUFFIX})?(?![\w'])"
)
_WORD = re.compile(rf"(?<![^\W_])([^\W\d_]+)({_SUFFIX})?")
_LOOKED_BACK = 80


def respelled(text: str) -> str:
    for spelling in reversed(list(_SPELLING.finditer(text))):
        letters = re.sub(r"\W", "", re.sub(r"double.(\w)", r"\1\1", spelling["letters"].lower()))
        words = list(_WORD.finditer(text, max(0, spelling.start() - _LOOKED_BACK), spelling.start()))
        word = max(reversed(words), key=lambda word: likeness(word[1], letters), default=None)
        if word and likeness(word[1], letters) >= LIKENESS:
            meant = (letters.capitalize() if word[1].istitle() else letters) + (spelling["suffix"] or word[2] or "")
            text = text[: word.start()] + meant + text[word.end() : spelling.start()] + text[spelling.end() :]
    return text


def likeness(heard: str, letters: str, sound: str = "") -> float:
    """From 0 to 100. `sound` is how the letters are said, if not as a word. Whisper confuses "n" and "m"."""
    by_letter = fuzz.ratio(*(word.lower().replace("n", "m") for word in (heard, letters)))
    by_sound = fuzz.ratio(*(jellyfish.metaphone(word).replace("N", "M") for word in (heard, sound or letters)))
    return max(by_letter, (by_letter + by_sound) / 2)


def rhymes(heard: str, word: str) -> bool:
    """Whether the two differ in their first sound alone."""
    one, other = map(jellyfish.metaphone, (heard, word))
    return len(one) > 1 and one[0] != other[:1] and one[1:] == other[1:] and len(heard) == len(word)
