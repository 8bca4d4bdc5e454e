"""Text that Whisper takes for what was said just before, and whose words and manner it follows."""

import re
import textwrap
from dataclasses import dataclass

from sayso.workspace.draft import name_of
from sayso.workspace.index import FileIndex

HINTED_NAMES = 12
HINTED_FOLDERS = 5
HINTED_CHARACTERS = 200
# After a bare list of names, Whisper runs the next words together as if they were one too. The hesitations keep an
# "uh" out of the next word. The second hearing gets names as they are spoken, and so writes them as ordinary words.
_FIRST_EXAMPLE = (
    "Um, write a function in Java or JavaScript, uh, no wait, in Python, and save it as a new file called demo.py. "
    "Put that in the folder, then summarize {name}. Thanks"
)
_SECOND_EXAMPLE = (
    "Um, create a folder, uh, no wait, a file named demo dot PY. Write a JavaScript function. Add it to the list. "
    "Delete that, then summarize it. Okay. Name it old underscore map dot TXT. What next?"
)


@dataclass(frozen=True)
class Hints:
    first: str = ""
    second: str | None = None
    """For hearing an unsure command again. Dictation and recordings are heard once."""


def command_hints(index: FileIndex, vocabulary: str, language: str) -> Hints:
    likely = index.likely_folders(HINTED_FOLDERS) + [name_of(path) for path in index.likely_files(HINTED_NAMES)]
    names = [name for name in likely if name[0] != "." and name.isprintable()]
    listed = textwrap.shorten(", ".join(names), HINTED_CHARACTERS, placeholder="").rstrip(",")
    spaced = re.sub("[_-]", " ", listed)
    if language != "en":
        return Hints(_sentences(vocabulary, listed), _sentences(vocabulary, spaced))
    spoken = re.sub(r"\.(\w+)", lambda suffix: f" dot {suffix[1].upper()}", spaced)
    shortest = min((name for name in names if "." in name), key=len, default="plan.txt")
    return Hints(
        _sentences(vocabulary, listed, _FIRST_EXAMPLE.format(name=shortest)),
        f"{_sentences(vocabulary, spoken and f'Files: {spoken}')} {_SECOND_EXAMPLE}".strip(),
    )


def _sentences(*parts: str) -> str:
    return " ".join(f"{part}." for part in parts if part)
