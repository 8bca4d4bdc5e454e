"""The text that a step works from."""

from collections.abc import Sequence
from dataclasses import replace

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.hearing.sound import AUDIO_SUFFIXES
from sayso.tools.tool import CLIPBOARD, NOT_PATHS, PREVIOUS, SPOKEN, Job, Step
from sayso.tools.writing.lookup import Note, extract, hits
from sayso.tools.writing.passages import relevant
from sayso.wording.file_types import TABLE_SUFFIXES
from sayso.workspace.documents import read_document
from sayso.workspace.draft import suffix_of

BACKGROUND_CHARACTERS = 3000


def text_of(path: str, job: Job) -> str:
    if suffix_of(path) in AUDIO_SUFFIXES:
        found = job.draft.locate(path)
        if found is None:
            raise SaysoError(f"There is no {path} in the workspace; check the name.")
        return job.transcribe(job.draft.root / str(found))
    return read_document(job.draft, path, job.cancel)


def material(step: Step, job: Job) -> str:
    if step.source == SPOKEN:
        text, lack = step.text or "", "I heard no text to work from; say it again."
    elif step.source == CLIPBOARD:
        text, lack = job.clipboard(), "The clipboard holds no text; copy some first."
    elif step.source == PREVIOUS:
        text, lack = job.previous, "There is no earlier answer to use; ask for one first."
    else:
        text, lack = text_of(step.source or "", job), f"{step.source} has no words in it; name another file."
    if not text.strip():
        raise SaysoError(lack)
    return text


def with_background(step: Step, job: Job, *, converts: bool = False, also: Sequence[str] = ()) -> str:
    """The request, after the text that it refers to if it has a source. A conversion needs all of that."""
    if not step.source:
        return step.request
    sources, shown = [step.source, *also], ""
    for source in sources:
        whole = material(replace(step, source=source), job)
        if converts and len(whole) > BACKGROUND_CHARACTERS:
            raise SaysoError(
                f"{source} is over {BACKGROUND_CHARACTERS:,} characters, too long for the model to convert."
            )
        shown += as_background(source, whole, BACKGROUND_CHARACTERS // len(sources), step.request, job)
    return shown + step.request


def as_background(source: str, text: str, budget: int, request: str, job: Job) -> str:
    # Rows all mean much the same, so they are chosen by their words, and keep their heading.
    is_a_long_table = suffix_of(source) in TABLE_SUFFIXES and len(text) > budget
    if is_a_long_table and (rows := hits(request, [Note(source, lines_of(text))])):
        text = extract(rows, budget // 2)
    shown = relevant(text, budget, request, job.encoder, job.cancel)
    return f"{'Text' if source in NOT_PATHS else source}:\n<text>\n{shown}\n</text>\n\n"
