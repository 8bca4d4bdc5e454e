"""One request of an utterance, with what it may refer back to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sayso.wording import vocabulary as v
from sayso.wording.mentions import Mention, find_mentions
from sayso.wording.words import Words
from sayso.workspace.index import FileIndex

LEAD_WORDS = 10
_POLITE = (
    rf"{v.ASKING_YOU}"
    r"|(?:can|could|would|will) (?:you|we)(?: mind)?|go ahead and|let's|lets|i (?:want|need) (?:you )?to"
    r"|i'd like (?:you )?to|i would like (?:you )?to|do me a favou?r and|for me|by the way"
    r"|while you're (?:at it|there)|(?:first|second|third|last|next) thing(?: is)?|secondly|lastly|kindly"
    r"|first(?: you| of all)?|after that|after you(?= \S)|afterwards|finally"
    r"|next(?= (?:write|make|create|add|move|open))|you(?= (?:make|write|create|put|add|move|open|read|delete) )"
    r"|do(?= (?:open|read|delete|move|throw|make|write|add|put|show) )|you may(?= \S+ (?:it|the|my) )"
    r"|you can(?= go ahead)|(?:perhaps |(?:do you )?(?:reckon|think|suppose) |(?<=maybe ))you(?:'d| could| can)"
    r"|on second thoughts?|(?:(?:totally|completely) )?unrelated(?= (?:but|wh\S+|how|can|is|do) )(?: but)?|incidentally"
    r"|out of (?:curiosity|interest)|side note|on (?:a|an) (?:different|separate|unrelated|side) (?:note|topic)"
    r"|but(?= (?:could|can|would|will) you | please )|perhaps|likewise|only(?= (?:open|read|show) )"
    r"|remind me(?= (?:what|who|how|why|when|where|which)\S*)"
)
_FORBIDDING = (
    r"don't|do not|never|i(?:'d| would) (?:rather|prefer)(?: that| if)?(?: you)? (?:didn't|did not|don't|not(?: to)?)"
)


@dataclass(frozen=True)
class Context:
    """What the planner may know. It holds the user's words and file names, never a file's or an answer's text."""

    index: FileIndex
    language: str = "en"
    heard: bool = False
    last_tool: str = ""
    last_command: str = ""
    last_request: str = ""
    """The last command that made text."""
    last_path: str | None = None
    """What "it" means when it means a file."""
    last_source: str | None = None
    last_folder: str = ""
    has_text: bool = False
    """There is an earlier answer to save or summarize."""
    text_is_latest: bool = False
    """That answer is newer than any file that was named."""
    earlier_path: str | None = None
    """The file before that one, if the same was done to both."""
    made: tuple[str, ...] = ()
    moved: Mapping[str, str] = field(default_factory=dict)
    """Where earlier steps of this request put things."""
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Unclear(Exception):
    """The words leave an argument open."""

    topic: str
    """One of file, place, name and text."""
    key: str
    question: str
    options: Sequence[str] = ()
    """What the user is offered."""
    guesses: Sequence[str] = ()
    """Runs of the user's own words, of which the model can pick one so that the user need not be asked."""


class Clause(Words):
    def __init__(self, text: str, context: Context) -> None:
        super().__init__(text, context.language)
        self.context = context

    @cached_property
    def mentions(self) -> list[Mention]:
        context = self.context
        return find_mentions(self, context.index, context.made, can_point_back=bool(context.last_path))

    def part(self, start: int, stop: int | None = None) -> "Clause":
        """Those words, with their punctuation, as a clause of their own."""
        begin = self.words[start].start if 0 < start < len(self) else 0 if start == 0 else len(self.text)
        end = self.words[stop].start if stop is not None and stop < len(self) else len(self.text)
        return Clause(self.text[begin:end].strip(), self.context)

    def lead_to(self, place: int) -> "Clause":
        """The few words before `place`, back to the last pause."""
        earliest = max(0, place - LEAD_WORDS)
        return self.part(next((at for at in range(place, earliest, -1) if self.pause_before(at)), earliest), place)

    def opening(self, start: int = 0) -> int:
        """The place of the first word after "okay, could you please"."""
        while polite := self.at(_POLITE, start := self.skip(v.FILLERS, start)):
            start = polite.stop
        return start

    def request_starts(self) -> list[int]:
        """Where a command verb opens a sentence, or follows a comma."""
        openings = (self.opening(place) for place in range(len(self)) if place == 0 or self.pause_before(place))
        return [place for place in dict.fromkeys(openings) if self.key(place) in v.VERBS]

    def only_forbids(self) -> bool:
        """ "Don't move it, I'm using it" asks for nothing; "don't move it, copy it" does."""
        ban = self.at(_FORBIDDING, self.opening())
        if not ban or self.key(ban.stop) not in v.VERBS - {"let", "keep"}:
            return False
        return not self.request_starts() and not self.find("just|only|but|instead|without|unless")

    def asks_about_others(self) -> bool:
        """ "Do landlords read leases?" is about no file of the user's, whatever its words happen to match."""
        start = self.opening()
        subject = self.key(start + 1)
        if not self.at("do|does", start) or subject in v.FUNCTION_WORDS or not subject.endswith(("s", "people")):
            return False
        is_one_question = self.text.endswith("?") and not any(word.pause for word in self.words[start:-1])
        return is_one_question and not self.find("the|my|our|i|we") and not any(found.path for found in self.mentions)

    def ask(self, topic: str, question: str, options: Sequence[str] = (), guesses: Sequence[str] = ()) -> str:
        """The answer, if it has been given. Otherwise planning stops here, and starts again once it has."""
        key = f"{topic}: {question} {self.text}"
        if key not in self.context.answers:
            raise Unclear(topic, key, question, options, guesses)
        return self.context.answers[key]

    def runs(self, longest: int) -> list[str]:
        """The runs of words that lie outside any firm mention and could be a name or a dictated text."""
        named = {place for found in self.mentions if found.firm for place in range(found.start, found.stop)}
        runs = []
        for start in range(len(self)):
            for stop in range(start + 1, min(start + longest, len(self)) + 1):
                if stop - 1 in named:
                    break
                loose_end = self.keys[stop - 1] in v.PREPOSITIONS | v.DETERMINERS | v.FILLERS
                if not loose_end and not all(key in v.FUNCTION_WORDS for key in self.keys[start:stop]):
                    runs.append(self.said(start, stop))
        return list(dict.fromkeys(runs))[:400]
