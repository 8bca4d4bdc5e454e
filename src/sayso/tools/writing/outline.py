"""A text's headings and list items, and which of them some words mean."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from sayso.wording import vocabulary as v
from sayso.workspace.index import words_in

LIST_MARKER = re.compile(
    r"(?P<indent>\s*)(?:(?P<bullet>[-*+•] )|(?P<number>\d{1,3})(?P<dot>[.)] ))(?P<box>\[[ xX]\] )?"
)
SECTION = r"section|part|heading|chapter|category|group|bit"
_ANY_SECTION = re.compile(rf"(?i)\b(?:{SECTION}|things|items)\b")
_HEADING = re.compile(r"(#{1,6}) +(.+)|([^\W\d][^:.]{0,30}):\s*$")


def stems(text: str) -> frozenset[str]:
    """The telling words, alike in "wash the car" and "washing the cars"."""
    words = (word for word in words_in(re.sub(r"['’]\w+", "", text)) if word not in v.FUNCTION_WORDS)
    return frozenset(
        re.sub(r"(?<=\w\w([gmnpt]))\1(?:ing|ed)$|(?<=\w{3})(?:y?(?:ing|ed|s)|ie[ds]?|es?|y|ics?)$", "", word)
        for word in words
    )


def item_text(line: str) -> str:
    marker = LIST_MARKER.match(line)
    return line[marker.end() if marker else 0 :].strip()


def item_end(lines: Sequence[str], place: int) -> int:
    """Where the item ends, with whatever is indented under it."""
    depth = _indent(lines[place])
    later = range(place + 1, len(lines))
    return next((at for at in later if not lines[at].strip() or _indent(lines[at]) <= depth), len(lines))


def items_called(lines: Sequence[str], words: str) -> list[int]:
    """The lines that hold just these words."""
    wanted = {words.casefold(), re.sub("^(?:the|my|our) ", "", words.casefold())}
    ending = min(wanted, key=len)
    likely = (place for place, line in enumerate(lines) if words and ending in line.casefold())
    return [place for place in likely if item_text(lines[place]).casefold().rstrip(".") in wanted]


def item_about(lines: Sequence[str], words: str) -> int | None:
    """The one line that is called so, or else the one list item that has all these words."""
    wanted = stems(words)
    fitting = items_called(lines, words) or [
        place
        for place, line in enumerate(lines)
        if wanted and all(stem in line.casefold() for stem in wanted) and LIST_MARKER.match(line)
        if wanted <= stems(line)
    ]
    return fitting[0] if len(fitting) == 1 else None


def sections(lines: Sequence[str]) -> list[tuple[str, range]]:
    """Each heading's words, and its lines from the heading on. The title of the whole text is left out."""
    found, unclosed, fenced = list[tuple[str, range]](), list[tuple[int, int]](), False
    for place, line in enumerate(lines):
        fenced ^= line.startswith("```")
        line = f"{line.rstrip()}:" if _leads_a_list(lines, place) else line
        if not fenced and (line[0] == "#" or ":" in line) and (heading := _HEADING.match(line)):
            level = len(heading[1] or "#######")
            while unclosed and unclosed[-1][0] >= level:
                title, span = found[number := unclosed.pop()[1]]
                found[number] = title, range(span.start, place)
            unclosed.append((level, len(found)))
            found.append((heading[2] or heading[3], range(place, len(lines))))
    return [(title, span) for title, span in found if len(span) < len(lines)]


def _leads_a_list(lines: Sequence[str], place: int) -> bool:
    """A recipe's bare "Method" is a heading too."""
    is_set_off = 0 < place < len(lines) - 1 and lines[place - 1] == "\n"
    return is_set_off and lines[place].strip().replace(" ", "").isalpha() and bool(LIST_MARKER.match(lines[place + 1]))


def section_among(lines: Sequence[str], words: str, *, exactly: bool = False) -> range | None:
    """The one section whose heading is among these words, or with `exactly`, is all that they say."""
    if not (said := stems(_ANY_SECTION.sub("", words))):
        return None
    titled = [(stems(_ANY_SECTION.sub("", title)), title, span) for title, span in sections(lines)]
    fitting = [(title, span) for own, title, span in titled if own and (own == said if exactly else own <= said)]
    # "Before the move" and "After the move" differ only in their small words.
    if fitting[1:]:
        fitting = [(title, span) for title, span in fitting if title.casefold() in words.casefold()]
    return fitting[0][1] if len(fitting) == 1 else None


def rebuilt(lines: Sequence[str], *, gone: Collection[int] = (), at: int = -1, added: Sequence[str] = ()) -> str:
    """The text without the lines `gone`, and with `added` before line `at`. Numbered lists go on counting."""

    def changes() -> Iterator[tuple[str, int]]:
        for place, line in enumerate([*lines, ""]):
            if place == at:
                yield from ((new, 1) for new in added)
            yield line, -(place in gone)

    if any(line.lstrip()[:1].isdigit() for line in [*added, *(lines[place] for place in gone)]):
        return "".join(_renumbered(changes()))
    return "".join(line for line, change in changes() if change >= 0)


def _renumbered(changes: Iterable[tuple[str, int]]) -> Iterator[str]:
    """A line comes with 1 if it is new and -1 if it goes. New ones are numbered already."""
    counts: dict[str, tuple[int, int]] = {}  # by indent: the number that is due in the old text, and its shift
    for line, change in changes:
        marker = LIST_MARKER.match(line)
        if marker and marker["number"]:
            number = int(marker["number"])
            due, shift = counts.get(marker["indent"], (number, 0))
            if number != due + shift * (change > 0):
                due, shift = number, 0
            counts[marker["indent"]] = due + (change <= 0), shift + change
            if shift and not change:
                line = f"{marker['indent']}{number + shift}{line[marker.end('number') :]}"
        elif line[:1].strip():
            counts.clear()
        if change >= 0:
            yield line


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
