"""The lines that "line six" or "the last two items" mean. A small model cannot count."""

import re
from collections.abc import Sequence

from sayso.errors import SaysoError
from sayso.tools.writing.outline import LIST_MARKER
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import TABLE_SUFFIXES
from sayso.workspace.draft import suffix_of
from sayso.workspace.index import stem_of

COUNT = rf"\d{{1,9}}|{'|'.join(v.COUNTS)}"
RANKS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_UNIT = r"(?P<unit>line|row|item|entry|task|bullet|thing|step)s?"
_NUMBERED = rf"{_UNIT} (?:number )?(?P<first>{COUNT})"
_FORMS = (
    rf"{_NUMBERED}(?: (?:to|through) (?:(?P=unit) )?(?P<last>{COUNT}))?",
    rf"{_NUMBERED}(?P<others>(?: (?:and )?(?:{COUNT}))+)",
    rf"(?:everything )?{_NUMBERED} (?P<onward>onwards?|down|to end)",
    rf"everything (?P<side>after|below|before|above) {_NUMBERED}",
    rf"(?:(?P<rank>{'|'.join(RANKS)})|(?P<end>first|last) (?P<count>{COUNT})|last) {_UNIT}",
)
_NO_PART_OF_IT = (
    (v.FILLERS - {"and", "then"}) | v.DEFINITE | set("of from in on off out it file list checklist me only".split())
)


def bare_request(request: Clause, path: str) -> str:
    """Its words without the file's name and the small ones around it."""
    named = [found for found in request.mentions if path in found.matches]
    name = {
        place for found in [found for found in named if found.link] or named for place in range(found.start, found.stop)
    }
    onward = request.find(rf"from (?:the )?\S+ (?:{COUNT}) on(?! (?:the|my|it|\S+\.\w+)\b)")
    keys = ["onwards" if onward and place == onward[-1] else key for place, key in enumerate(request.keys)]
    kept = (keys[place] for place in range(request.opening(), len(keys)) if place not in name)
    return " ".join(key for key in kept if key not in _NO_PART_OF_IT)


def lines_meant(lines: Sequence[str], request: Clause, path: str, verbs: str) -> list[int] | None:
    """Their places, if the request is one of `verbs` with such lines and nothing more."""
    asked = re.sub(r"\bhead(?:er|ing) row$", "first row", bare_request(request, path))
    asked = re.sub(r" and renumber(?: rest| them)?$", "", asked)
    # The last film in films.md is its last item.
    asked = re.sub(rf"\b{re.escape(stem_of(path).lower().removesuffix('s'))}s?$", "item", asked)
    if not (which := next(filter(None, (re.fullmatch(f"(?:{verbs}) {form}", asked) for form in _FORMS)), None)):
        return None
    said = {name: words for name, words in which.groupdict().items() if words}
    if not (counted := _counted(lines, said["unit"], path)):
        return None
    numbers = _numbers(said, len(counted))
    if not numbers or numbers[0] < 1 or numbers[-1] > len(counted):
        raise SaysoError(f"{path} has no such {said['unit']}; it has {len(counted):,}.")
    return [counted[number - 1] for number in numbers]


def number_of(word: str) -> int:
    return v.COUNTS.index(word) + 1 if word in v.COUNTS else int(word)


def _counted(lines: Sequence[str], unit: str, path: str) -> list[int]:
    """The places of the lines that count as `unit`. Empty if one may run over several lines."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    if unit == "line":  # as an editor numbers them, less any blank ones at the end
        return list(range(filled[-1] + 1)) if filled else []
    if any(lines[place][0].isspace() or lines[place].count('"') % 2 for place in filled):
        return []
    if suffix_of(path) in TABLE_SUFFIXES:  # a spreadsheet counts its heading as row 1
        return filled if unit == "row" else []
    items = [place for place in filled if LIST_MARKER.match(lines[place])]
    if unit == "step":  # a recipe's ingredients are no steps
        return [place for place in items if lines[place][0].isdigit()]
    return [] if unit == "row" else items or [place for place in filled if lines[place][0] != "#"]


def _numbers(said: dict[str, str], total: int) -> Sequence[int]:
    """In order, counting from 1."""
    if "rank" in said:
        return [RANKS.index(said["rank"]) + 1]
    if "first" not in said:
        count = number_of(said.get("count", "one"))
        return range(1, count + 1) if said.get("end") == "first" else range(total - count + 1, total + 1)
    first = number_of(said["first"])
    if "others" in said:
        return sorted({first, *(number_of(word) for word in said["others"].split() if word != "and")})
    if "side" in said:
        return range(first + 1, total + 1) if said["side"] in ("after", "below") else range(1, first)
    return range(first, (total if "onward" in said else number_of(said.get("last", said["first"]))) + 1)
