"""What a spoken answer to a proposal decides. Anything unclear decides nothing."""

from collections.abc import Mapping
from dataclasses import replace

from sayso.events import Decision, Proposal
from sayso.hearing.sound import Transcript
from sayso.tools.offers import Action, Clash, Offer
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Context
from sayso.wording.naming import called
from sayso.wording.spoken_names import written
from sayso.workspace.draft import join, parent_of, suffix_of

# "Okay" and "do it" are missing on purpose: they are what Whisper makes of a noise.
_YES = r"yes|yeah|yep|approve|confirm|si"
_NO = r"no|nope|cancel|stop|don't|do not|never ?mind|not|abbrechen|cancela"
_HARMLESS = r"please|go ahead|do it|it|that|them|the file|thanks|thank you|and|save|create|looks good|danke|gracias"
_WORDS = {
    "delete": r"delete|deleted|löschen|bórrala|borrar",
    "replace": r"replace|overwrite|ersetze|ersetzen|reemplaza|reemplázalo|reemplazar",
}
_CLASHES = {
    Clash.KEEP_BOTH: r"keep (?:them )?both|beide behalten|behalte beide|(?:conserva|mantén|save) ambos",
    Clash.APPEND: r"add (?:it )?to the end|append(?: it)?|anhängen|add to final",
    Clash.REPLACE: _WORDS["replace"],
}


def words_needed(proposal: Proposal) -> list[str]:
    """ "delete" and "replace", where the proposal does those."""
    destroying = [preview for preview in proposal.previews.values() if preview.destroys]
    return sorted({"delete" if preview.action is Action.DELETE else "replace" for preview in destroying})


def decide(
    heard: Transcript, proposal: Proposal, edits: Mapping[int, Offer], context: Context
) -> Decision | str | None:
    """A decision, or the word that a yes was lacking. `edits` are those made in the dialog."""
    clause = Clause(written(heard.text, context.index, heard=True), context)
    offers = {step: edits.get(step, preview.offer) for step, preview in proposal.previews.items()}
    if heard.doubtful or not len(clause) or heard.text.rstrip().endswith(("?", "...", "…")):
        return None
    nameable = [step for step, offer in offers.items() if offer.action in (Action.CREATE, Action.FOLDER, Action.MOVE)]
    cue = rf"{v.CALLED}|(?:save|rename) (?:it|that) (?:as|to)"
    if nameable and clause.find(cue) and not clause.find("don't|not"):
        old = offers[nameable[-1]]
        if name := next((found.path for found in clause.mentions if found.path), None) or called(clause, cue):
            name += "" if suffix_of(name) else suffix_of(old.path)
            path = name if "/" in name else join(parent_of(old.path), name)
            return Decision(False, {**edits, nameable[-1]: replace(old, path=path, clash=Clash.KEEP_BOTH)})
    if clause.at(_NO, 0):
        return Decision(False)

    def only(*patterns: str) -> bool:
        either = "|".join([*patterns, _YES, _HARMLESS])
        return clause.at(rf"(?:{either})(?: (?:{either}))*$", 0) is not None

    needed = words_needed(proposal)
    for clash, pattern in _CLASHES.items():
        choosing = [step for step, preview in proposal.previews.items() if clash in preview.clashes]
        if choosing and clause.find(pattern) and only(pattern):
            if any(proposal.previews[step].offer.clash is not clash for step in choosing):
                return Decision(False, {**edits, **{step: replace(offers[step], clash=clash) for step in choosing}})
            if not needed:
                return Decision(True, edits)
    if not only(*(_WORDS[word] for word in needed)) or not clause.find(_YES):
        return None
    return next((word for word in needed if not clause.find(_WORDS[word])), None) or Decision(True, edits)
