"""Rows and records, whose values the model picks out of a request while Sayso keeps their form."""

import json
import re
from collections.abc import Sequence
from typing import Any

from pydantic import Field, TypeAdapter, create_model

from sayso.decoding import lines_of
from sayso.llm.client import user
from sayso.tools.tool import Job
from sayso.tools.writing.entries import LABELLED, Entry, entries, entry_told_of, is_a_form
from sayso.tools.writing.file_content import fenced
from sayso.tools.writing.outline import stems
from sayso.tools.writing.tables import table_at
from sayso.wording import vocabulary as v
from sayso.wording.file_types import is_code

MOST_FIELDS = 12
LONGEST_ENTRY = 600
_MORE_THAN_VALUES = (
    rf"(?i)\b(?:all|every\w*|each|both|columns?|head(?:er|ing)|sort|add|insert|copy|duplicate|split|merge|{v.REMOVING}"
    r"|translate|above|below|the (?:top|bottom|end)|re(?:write|word|phrase)|shorte\w+|more|tidy"
    r"|format|typos|spelling)\b"
)


def can_be_filled(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names) <= MOST_FIELDS


def new_values(names: Sequence[str], shown: str, request: str, job: Job) -> list[str]:
    prompt = (
        f"{fenced(shown)}\nRequest: {request}\nGive the new entry as JSON, with values in the style of those above."
    )
    return _values(names, prompt, job)


def with_values_changed(text: str, request: str, path: str, job: Job) -> str | None:
    """None unless the request is about one row or record. Given a whole table, a small model garbles others."""
    if is_code(path) or re.search(_MORE_THAN_VALUES, request):
        return None
    lines = lines_of(text)
    among = entries(lines, path)
    # The new value may stand in another row already.
    words = " ".join(word for word in request.split() if not stems(word) & stems(path))
    entry = entry_told_of(lines, among, words.rpartition(" to ")[0]) or entry_told_of(lines, among, words)
    if not entry or not (old := _fields(lines, entry, path)) or len(entry.text(lines)) > LONGEST_ENTRY:
        return None
    prompt = (
        f"Entry: {json.dumps(old, ensure_ascii=False)}\nUpdate: {request}\n"
        "Give the entry as JSON after this update. Keep the other values, and their style."
    )
    said = _values(list(old), prompt, job)
    new = {
        name: was if value == _tidied(was) else in_its_currency(value, was)
        for (name, was), value in zip(old.items(), said, strict=True)
    }
    if not all(_is_a_value(new[name], was, request) for name, was in old.items()):
        return None
    if table := table_at(lines, entry.places.start, path):
        changed = [table.changed(entry.text(lines), list(new.values()))]
    else:
        changed = [_relabelled(lines[place], new) for place in entry.places]
    return "".join([*lines[: entry.places.start], *changed, *lines[entry.places.stop :]])


def in_its_currency(value: str, example: str) -> str:
    sign = re.fullmatch(r"([$€£])[\d.,]+", example)
    return sign[1] + value if sign and re.fullmatch(r"[\d.,]+", value) else value


def _is_a_value(new: str, old: str, request: str) -> bool:
    """A small model may give a piece of JSON, or the request itself."""
    is_json = set(new) & set("{}[]") - set(old + request)
    return not is_json and len(new.split()) <= len(old.split()) + max(3, len(request.split()) // 2)


def _fields(lines: list[str], entry: Entry, path: str) -> dict[str, str]:
    if entry.is_a_record or (entry.header is None and is_a_form(lines)):
        labelled = [field for place in entry.places if (field := LABELLED.match(lines[place]))]
        names, values = [field["label"] for field in labelled], [field["value"] for field in labelled]
    elif len(entry.places) == 1 and (table := table_at(lines, entry.places.start, path)):
        names, values = table.columns, table.cells(entry.text(lines))
    else:
        return {}
    return dict(zip(names, values, strict=True)) if can_be_filled(names) and len(names) == len(values) else {}


def _relabelled(line: str, values: dict[str, str]) -> str:
    field = LABELLED.match(line)
    return line[: field.start("value")] + values[field["label"]] + line[field.end() :] if field else line


def _values(names: Sequence[str], prompt: str, job: Job) -> list[str]:
    fields: dict[str, Any] = {f"field{place}": (str, Field(alias=name)) for place, name in enumerate(names)}
    job.progress("Filling in the entry", None)
    entry = job.model.choose([user(prompt)], TypeAdapter(create_model("Entry", **fields)), job.cancel)
    return [_tidied(value) for value in entry.model_dump().values()]


def _tidied(value: str) -> str:
    return " ".join(value.lstrip(":").split())
