"""How likely each tool is, in a few milliseconds: a linear model over word pairs and a sentence vector."""

from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from sayso.encoder import Encoder
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import dictation_start
from sayso.wording.file_types import is_code
from sayso.wording.mentions import Mention
from sayso.wording.naming import language_suffix
from sayso.workspace.draft import is_within

WEIGHTS_FILE = Path(__file__).with_name("classifier.npz")
# The request is at one end of a long utterance; the middle is text that it carries.
END_WORDS = 14


def features(clause: Clause) -> tuple[str, set[str]]:
    """The text for the encoder, and the named features. Names become their kind, so any workspace reads alike."""
    clause = _without_whereabouts(clause)
    plain, shape = list(clause.keys), list(clause.keys)
    for found in reversed(clause.mentions):
        if found.path:
            plain[found.start : found.stop] = [
                "folder" if found.folder else "script.py" if is_code(found.path) else "file.txt"
            ]
        if found.firm or found.folder:
            shape[found.start : found.stop] = [_kind(found)]
    opening = clause.opening()
    named = {f"after:{clause.context.last_tool}", f"length:{min(len(clause) // 4, 7)}"}
    named |= {f"first:{' '.join(clause.keys[opening : opening + count])}" for count in (1, 2)}
    kinds = {f"{found.link} {_kind(found)}" for found in clause.mentions if found.firm or found.matches} or {"nothing"}
    named |= {f"names:{kind}" for kind in kinds} | {f"{clause.key(opening)}+{kind.split()[-1]}" for kind in kinds}
    named |= {f"{clause.key(opening)}..{kind}" for kind in kinds}
    if not clause.mentions:
        named.add(f"{clause.key(opening)}+after:{clause.context.last_tool}")
    if clause.context.last_path and not clause.mentions:
        named.add(f"{clause.key(opening)}+{'code' if is_code(clause.context.last_path) else 'text'}")
    named |= {f"verb:{clause.keys[place]}" for place in clause.request_starts()} or {"verb:none"}
    # What stands just before the verb tells an order from "might move" and "no need to move".
    verb = next((place for place in range(opening, len(clause)) if clause.keys[place] in v.VERBS), 0)
    named |= {f"before:{key}" for key in clause.keys[max(opening, verb - 3) : verb]}
    if clause.part(opening, max(opening, verb)).find(r"no|not|never|\S+n't") and not clause.find("forget|why"):
        named.add("negated")
    if language_suffix(clause) and not clause.find("for (?:ruby|julia)"):  # as likely a person
        named |= {"language", f"language+after:{clause.context.last_tool}", f"{clause.key(opening)}+language"}
    if dictation_start(clause) is not None:
        named.add("dictation")
    for words in (
        _ends(shape),
        _ends(clause.keys) if not any(found.path for found in clause.mentions) else [],
    ):
        named |= set(words) | {f"{first} {second}" for first, second in pairwise(["^", *words, "$"])}
    return " ".join(_ends(plain)), named


def _without_whereabouts(clause: Clause) -> Clause:
    """In "read the lease in the house folder", the folder says where the file is and would pass for where it goes."""
    if clause.at("put|place|stick|drop|pop|file|keep|store|save", clause.opening()):
        return clause
    for file, folder in pairwise(clause.mentions):
        link = clause.at("(?:(?:that's|that is|which is) )?(?:in|inside|under)(?: the| my| our)?", file.stop)
        holds = any(is_within(path, place) for path in file.matches for place in folder.matches)
        if link and link.stop == folder.start and folder.folder and holds and not clause.find("move"):
            return Clause(f"{clause.said(0, file.stop)} {clause.part(folder.stop).text}".strip(), clause.context)
    return clause


def _ends(words: list[str]) -> list[str]:
    return words if len(words) <= 2 * END_WORDS else words[:END_WORDS] + words[-END_WORDS:]


def _kind(found: Mention) -> str:
    if found.outside:
        return "<outside>"
    path = next(iter(found.matches), found.path or "")
    kind = "folder" if found.folder else "code" if is_code(path) else "file"
    return f"<{kind}>" if found.matches else f"<new-{kind}>" if found.path else f"<unknown-{kind}>"


class Classifier:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    @cached_property
    def _model(self) -> tuple[list[str], dict[str, int], dict[str, np.ndarray]]:
        with np.load(WEIGHTS_FILE) as stored:
            rows = {name: row for row, name in enumerate(stored["features"].tobytes().decode().split("\n"))}
            return (
                stored["tools"].tolist(),
                rows,
                {key: stored[key] for key in ("by_feature", "by_vector", "bias")},
            )

    def chances(self, clause: Clause) -> dict[str, float]:
        """Calibrated probabilities, most likely first."""
        tools, rows, weights = self._model
        text, named = features(clause)
        scores = weights["by_feature"][[rows[name] for name in named if name in rows]].sum(axis=0, dtype=np.float32)
        scores = scores + self._encoder.encode(text) @ weights["by_vector"] + weights["bias"]
        odds = np.exp(scores - scores.max())
        return {tools[place]: float(odds[place] / odds.sum()) for place in np.argsort(-odds)}
