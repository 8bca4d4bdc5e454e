"""A change as the user sees it, and the workspace changes that it comes to."""

import difflib
import itertools
import re
from dataclasses import dataclass, replace
from enum import StrEnum

from sayso.decoding import lines_of, unchanged_ends
from sayso.errors import SaysoError
from sayso.workspace.changes import Folder, Move, Remove
from sayso.workspace.confinement import confine
from sayso.workspace.documents import PACKED_SUFFIXES, read_text_file
from sayso.workspace.draft import Draft, suffix_of
from sayso.workspace.undo import Record

LISTED_ENTRIES = 200
SHOWN_CHARACTERS = 20_000
DIFF_CONTEXT = 3


class Action(StrEnum):
    CREATE = "create"
    FOLDER = "folder"
    CHANGE = "change"
    REPLACE = "replace"
    MOVE = "move"
    DELETE = "delete"
    UNDO = "undo"


class Clash(StrEnum):
    KEEP_BOTH = "keep both"
    APPEND = "add to the end"
    REPLACE = "replace"


@dataclass(frozen=True)
class Offer:
    action: Action
    path: str
    content: str | None = None
    source: str | None = None
    clash: Clash = Clash.KEEP_BOTH
    record: Record | None = None


@dataclass(frozen=True)
class Preview:
    offer: Offer
    action: Action
    path: str
    """Where it really goes, once a clash is settled."""
    clashes: tuple[Clash, ...] = ()
    """The choices, if the name is taken."""
    diff: str = ""
    detail: str = ""
    """What a deletion removes, or what an undo does."""
    kept: tuple[str, ...] = ()
    """Files that an undo leaves alone."""
    restored: tuple[str, ...] = ()
    """What an undo brings back or moves back."""

    @property
    def destroys(self) -> bool:
        return self.action in (Action.DELETE, Action.REPLACE) or (
            bool(self.clashes) and self.offer.clash is Clash.REPLACE
        )


def goal_of(offer: Offer, draft: Draft) -> str:
    """The user may have typed the path, so nothing is read there before this has confined it."""
    return confine(draft.root, offer.path, follow=offer.action not in (Action.MOVE, Action.DELETE))


def stage(offer: Offer, draft: Draft) -> Preview:
    """Add `offer`'s changes to `draft`."""
    if offer.record:
        return _undo(offer, offer.record, draft)
    path = goal_of(offer, draft)
    preview = Preview(offer, offer.action, path)
    if offer.action is Action.DELETE:
        detail = _contents(path, draft)
        draft.remove(path)
        return replace(preview, detail=detail)
    if not path:
        raise SaysoError("That has no name; give it one.")
    if offer.action is Action.CHANGE:
        return _rewrite(preview, offer.content or "", draft)
    if offer.action is Action.FOLDER:
        path = path if draft.is_folder(path) else draft.free_name(path)
        if not draft.exists(path):
            draft.put(path, Folder.EMPTY)
        return replace(preview, path=path)
    return _move(preview, draft) if offer.action is Action.MOVE else _create(preview, draft)


def _create(preview: Preview, draft: Draft) -> Preview:
    offer, path, content = preview.offer, preview.path, preview.offer.content or ""
    if suffix_of(path) in (*PACKED_SUFFIXES, ".xlsx", ".doc", ".odt"):
        raise SaysoError(f"Sayso writes plain text, which a {suffix_of(path)} file is not; use .md or .txt.")
    if draft.exists(path):
        preview = replace(preview, clashes=(Clash.KEEP_BOTH,) if draft.is_folder(path) else tuple(Clash))
        if offer.clash is not Clash.KEEP_BOTH and offer.clash in preview.clashes:
            if offer.clash is Clash.REPLACE:
                return _rewrite(replace(preview, action=Action.REPLACE), content, draft)
            return _rewrite(
                replace(preview, action=Action.CHANGE),
                ended(read_text_file(draft, path).text) + content,
                draft,
            )
    path = draft.free_name(path)
    draft.put(path, content.encode())
    return replace(preview, path=path)


def _rewrite(preview: Preview, content: str, draft: Draft) -> Preview:
    file = read_text_file(draft, preview.path)
    draft.put(preview.path, file.rewritten(content))
    return replace(preview, diff=_diff(file.text, content))


def _move(preview: Preview, draft: Draft) -> Preview:
    source, path = confine(draft.root, preview.offer.source or "", follow=False), preview.path
    if not source or not draft.exists(source):
        raise SaysoError(f"There is no {preview.offer.source} to move; check the name.")
    if source == path:
        return preview
    if draft.exists(path):
        files = not draft.is_folder(path) and not draft.is_folder(source)
        preview = replace(preview, clashes=(Clash.KEEP_BOTH, Clash.REPLACE) if files else (Clash.KEEP_BOTH,))
        if files and preview.offer.clash is Clash.REPLACE:
            preview = replace(preview, detail=f"This replaces {_contents(path, draft)}")
            draft.remove(path)
    path = draft.free_name(path)
    draft.move(source, path)
    return replace(preview, path=path)


def _undo(offer: Offer, record: Record, draft: Draft) -> Preview:
    first = len(draft.changes)
    kept = record.stage(draft)
    changes = draft.changes[first:]
    lines = [
        f"Move {change.source} back to {change.path}"
        if isinstance(change, Move)
        else f"{'Remove' if isinstance(change, Remove) else 'Bring back'} {change.path}"
        for change in changes
    ]
    lines += [f"Leave {path}, which was edited since" for path in kept]
    paths = ", ".join(dict.fromkeys(change.path for change in changes))
    restored = tuple(dict.fromkeys(change.path for change in changes if not isinstance(change, Remove)))
    return Preview(offer, Action.UNDO, paths, detail="\n".join(lines), kept=tuple(kept), restored=restored)


def ended(text: str) -> str:
    return text if not text or text.endswith("\n") else f"{text}\n"


def _diff(before: str, after: str) -> str:
    """Only the lines around the change are compared, since difflib is slow on a large file."""
    old, new = lines_of(before), lines_of(after)
    head, tail = (max(0, same - DIFF_CONTEXT) for same in unchanged_ends(old, new))
    lines = difflib.unified_diff(old[head : len(old) - tail], new[head : len(new) - tail], n=DIFF_CONTEXT)
    return "".join(
        re.sub(r"@@ -(\d+).*", lambda hunk: f"@@ line {max(1, int(hunk[1]) + head)} @@", line)
        if line[0] == "@"
        else ended(line)
        for line in itertools.islice(lines, 2, None)
    )


def _contents(path: str, draft: Draft) -> str:
    if not draft.exists(path):
        raise SaysoError(f"There is no {path} in the workspace; check the name.")
    if draft.is_folder(path):
        entries = list(draft.walk(path))[1:]
        more = [f"… and {len(entries) - LISTED_ENTRIES:,} more"] if len(entries) > LISTED_ENTRIES else []
        heading = f"{path}/ and all that is in it ({len(entries):,}):" if entries else f"{path}/, which is empty"
        return "\n".join([heading, *entries[:LISTED_ENTRIES], *more])
    heading = f"{path} ({draft.size(path):,} bytes)"
    try:
        return f"{heading}\n\n{read_text_file(draft, path).text[:SHOWN_CHARACTERS]}".rstrip()
    except SaysoError:
        return heading
