"""Turning the bytes of a text file into text, and back."""

import codecs
import io
import math
import re
from collections import Counter
from dataclasses import dataclass

from charset_normalizer import from_bytes

from sayso.errors import SaysoError

# What editors save in the languages Sayso speaks. A short file fits dozens of other code pages by chance.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BYTE_ORDER_MARK = "\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class TextFile:
    name: str
    saved: str
    """The text with its own line endings and byte-order mark."""
    encoding: str

    @property
    def text(self) -> str:
        return _LINE_END.sub("\n", self.saved.removeprefix(BYTE_ORDER_MARK))

    def rewritten(self, text: str) -> bytes:
        """`text` in this file's form. Lines before and after the change keep their very bytes."""
        mark = BYTE_ORDER_MARK * self.saved.startswith(BYTE_ORDER_MARK)
        saved, old, new = lines_of(self.saved.removeprefix(mark)), lines_of(self.text), lines_of(text)
        head, tail = unchanged_ends(old, new)
        usual = next(iter(Counter(_LINE_END.findall(self.saved)).most_common(1)), "\n")[0]
        middle = "".join(new[head : len(new) - tail]).replace("\n", usual)
        try:
            return "".join([mark, *saved[:head], middle, *saved[len(saved) - tail :]]).encode(self.encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise SaysoError(f"The encoding of {self.name} cannot hold “{letter}”; save it as UTF-8 first.") from None


def decode(data: bytes, name: str) -> TextFile:
    # Unicode that decodes is right however odd it looks; only a code page has to look like text.
    fits = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False, threshold=math.inf)
    match = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    if match is None or "\0" in str(match) or (match.encoding == "cp1252" and match.chaos > 0.2):
        raise SaysoError(f"{name} is not text that Sayso can read; save it as UTF-8 text and try again.")
    # Named with its byte order, so that writing it back keeps that too.
    encoding = match.encoding + {codecs.BOM_UTF16_LE: "_le", codecs.BOM_UTF16_BE: "_be"}.get(data[:2], "") * match.bom
    return TextFile(name, data.decode(encoding), encoding)


def lines_of(text: str) -> list[str]:
    """With their endings. Unlike `splitlines`, a form feed does not end a line."""
    return io.StringIO(text, newline="").readlines()


def unchanged_ends(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many lines are the same at the start, and how many more at the end."""
    shortest = min(len(old), len(new))
    head = next((place for place in range(shortest) if old[place] != new[place]), shortest)
    return head, next((place for place in range(shortest - head) if old[~place] != new[~place]), shortest - head)
