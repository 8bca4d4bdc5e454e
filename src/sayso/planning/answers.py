"""Takes an utterance as the answer to the question that Sayso asked, if it is one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Context
from sayso.wording.file_types import KINDS
from sayso.wording.naming import called, name_at
from sayso.wording.spoken_names import written
from sayso.wording.targets import refuse_outside
from sayso.workspace.draft import suffix_of
from sayso.workspace.index import words_in

_ORDINALS = {
    "first": 0,
    "former": 0,
    "second": 1,
    "third": 2,
    "fourth": 3,
    "fifth": 4,
    "last": -1,
    "latter": -1,
}


@dataclass(frozen=True)
class Question:
    """Kept in the history, so that the next `sayso run` can answer it."""

    request: str
    heard: bool
    topic: str
    key: str
    options: Sequence[str]
    answers: Mapping[str, str]
    """To earlier questions about the same request."""


def answer_to(question: Question, utterance: str, context: Context) -> str | None:
    clause = Clause(written(utterance, context.index, heard=context.heard), context)
    first = clause.opening()
    if first >= len(clause) or clause.at(r"no$|nope|neither|none|nothing|never ?mind|forget|cancel|stop|don't", first):
        return None
    if question.topic == "text":
        return None if clause.key(first) in v.QUESTION_WORDS else clause.said(0)
    starts_a_name = any(found.start == first for found in clause.mentions)
    if (
        clause.key(first) in (v.VERBS | v.QUESTION_WORDS) - {"call", "name"}
        and not starts_a_name
        and not clause.at("put it in", first)
    ):
        return None
    refuse_outside(clause)
    named = next((found for found in clause.mentions if found.path or found.matches), None)
    if question.topic == "file":
        if len(fitting := _fitting(clause, question.options)) == 1:
            return fitting[0]
        return named.matches[0] if named and len(named.matches) == 1 else None
    if named and (named.path or (question.topic == "place" and named.folder)):
        return named.matches[0] if named.folder and named.matches else named.path
    return called(clause) or (name_at(clause, clause.skip(v.INTO | v.DEFINITE, first)) if len(clause) <= 6 else None)


def _fitting(clause: Clause, options: Sequence[str]) -> list[str]:
    if spelled := [option for found in clause.mentions if found.path for option in options if option in found.matches]:
        return spelled
    if len(options) == 1 and clause.find("yes|yeah|yep|right|correct|that one|sure"):
        return list(options)
    said = {word for key in clause.keys for word in words_in(key)} - v.FUNCTION_WORDS
    suffixes = {suffix for key in clause.keys for suffix in KINDS.get(key, ())}
    scores = [len(said & set(words_in(option))) + (suffix_of(option) in suffixes) for option in options]
    best = [option for option, score in zip(options, scores, strict=True) if score == max(scores) > 0]
    places = [place for word, place in _ORDINALS.items() if word in clause.keys and place < len(options)]
    return [options[places[0]]] if options and places and len(best) != 1 else best
