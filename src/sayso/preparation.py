"""Prepares a plan's steps in order, and again whenever what one was made from has changed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from sayso.errors import SaysoError
from sayso.tools import all_tools
from sayso.tools.offers import Clash, Offer, Preview, goal_of, stage
from sayso.tools.tool import PREVIOUS, Job, Outcome, Step
from sayso.workspace.changes import Move
from sayso.workspace.documents import LARGEST_DOCUMENT_BYTES
from sayso.workspace.draft import Draft, is_within

_Known = tuple[object, Outcome]
"""What a step was made from, and what came of it."""


@dataclass(frozen=True)
class Prepared:
    draft: Draft
    steps: Sequence[Step]
    """With the paths that were really used."""
    outcomes: Sequence[Outcome]
    previews: Mapping[int, Preview]
    idle: frozenset[int]
    """Steps whose change is already so."""
    text: str | None
    """The last text that any step made."""

    def holds_no_surprise_after(self, shown: "Prepared", revised: Mapping[int, Offer]) -> bool:
        """Whether approving `shown` with those revisions approves this too."""

        def displaced(prepared: Prepared) -> list[tuple[str, str]]:
            changes = prepared.draft.changes
            return [
                (change.path, change.expected) for change in changes if not isinstance(change, Move) and change.expected
            ]

        def as_approved(step: int, preview: Preview) -> bool:
            if step not in revised or step not in shown.previews:
                return preview == shown.previews.get(step)
            same_clash = not preview.clashes or preview.path == shown.previews[step].path
            return preview.offer == revised[step] and same_clash

        return displaced(self) == displaced(shown) and all(as_approved(*item) for item in self.previews.items())


class Preparation:
    def __init__(self, steps: Sequence[Step], job_for: Callable[[int], Job]) -> None:
        self._steps = steps
        self._job_for = job_for
        self._known: dict[int, _Known] = {}

    def run(self, revised: Mapping[int, Offer] | None = None) -> Prepared:
        known = dict(self._known)
        for number, offer in (revised or {}).items():
            known[number] = known[number][0], replace(known[number][1], offer=offer)
        draft, text = self._job_for(0).draft, None
        steps, outcomes, previews, idle = list(self._steps), [], {}, set()
        for number, step in enumerate(steps):
            job = self._job_for(number)
            job = replace(job, draft=draft, previous=job.previous if text is None else text)
            before = len(draft.changes)
            known[number], preview = _staged(step, job, known.get(number))
            outcomes.append(outcome := known[number][1])
            written = outcome.offer.content if outcome.offer and step.tool not in ("append", "save") else None
            text = outcome.answer or written or text
            if preview:
                previews[number] = preview
                if len(draft.changes) == before:
                    idle.add(number)
                if step.path and (path := preview.path) != step.path:
                    steps[number + 1 :] = [_redirected(later, step.path, path) for later in steps[number + 1 :]]
                    steps[number] = replace(step, path=path)
        self._known = known  # only now, so that a bad revision leaves the last good state
        return Prepared(draft, steps, outcomes, previews, frozenset(idle), text)


def _staged(step: Step, job: Job, known: _Known | None) -> tuple[_Known, Preview | None]:
    """A file saved meanwhile is read again. Otherwise its new fingerprint would vouch for a change to its old text."""
    while True:
        inputs = _inputs(step, job)
        try:
            if known is None or known[0] != inputs:
                known = inputs, all_tools()[step.tool].prepare(step, job)
                continue
            if not (offer := known[1].offer):
                return known, None
            displaced, trial = _displaced(offer, job.draft), job.draft.copy()
            preview = stage(offer, trial)
        except (SaysoError, FileNotFoundError):
            if _inputs(step, job) == inputs:
                raise
            continue  # a file that is saved by renaming is gone for a moment
        if _inputs(step, job) == inputs and _displaced(offer, job.draft) == displaced:
            job.draft.changes = trial.changes
            return known, preview


def _displaced(offer: Offer, draft: Draft) -> list[str | None]:
    """The fingerprints of what an undo or a settled clash would overwrite."""
    paths = [change.path for change in offer.record.inverse if not isinstance(change, Move)] if offer.record else []
    if offer.clash is not Clash.KEEP_BOTH:
        paths.append(goal_of(offer, draft))
    return [draft.fingerprint(path) for path in paths]


def _inputs(step: Step, job: Job) -> object:
    rewritten = step.path if step.tool in ("append", "edit") else None
    files = [_version(path, job.draft) for path in (rewritten, step.source_path) if path and step.tool != "move"]
    return step, files, job.previous if step.source == PREVIOUS else None


def _version(path: str, draft: Draft) -> object:
    """A file that is too large to be read is refused without first being read for its fingerprint."""
    size = draft.size(path)
    return size if size > LARGEST_DOCUMENT_BYTES else draft.fingerprint(path)


def _redirected(step: Step, old: str, new: str) -> Step:
    def moved(path: str | None) -> str | None:
        return new + path[len(old) :] if path and is_within(path, old) else path

    return replace(step, path=moved(step.path), source=moved(step.source_path) or step.source)
