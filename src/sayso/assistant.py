"""The models and stores that turns share."""

import textwrap
from collections.abc import Callable
from pathlib import Path

from sayso import installed
from sayso.encoder import Encoder, OnnxEncoder
from sayso.hearing.transcriber import Transcriber
from sayso.history.store import History
from sayso.llm.client import LanguageModel
from sayso.planning import prompt
from sayso.planning.classifier import Classifier
from sayso.planning.planner import Planner
from sayso.settings import Settings, state_dir
from sayso.wording.clause import Clause, Context
from sayso.workspace.index import FileIndex
from sayso.workspace.transaction import Workspace

HINTED_NAMES = 12
HINTED_CHARACTERS = 200
# Whisper writes in the manner of its hints: with these hesitations, it keeps an "uh" out of the next word.
_EXAMPLE = (
    "Um, write a function in Java or JavaScript, uh, no wait, in Python, and save it as a new file called demo.py. "
    "Put that in the folder, then summarize {name}. Thanks"
)


class Assistant:
    def __init__(
        self, settings: Settings, encoder: Callable[[Path], Encoder] = OnnxEncoder, *, one_turn: bool = False
    ) -> None:
        self.settings = settings
        self.workspace = Workspace(settings.workspace, state_dir())
        self.history = History(state_dir(), self.workspace.root, enabled=settings.history)
        self.index = FileIndex(self.workspace.root)
        self.transcriber = Transcriber(settings)
        self.encoder = encoder(installed.encoder_folder(settings))
        self.model = LanguageModel(settings, prompt.prefix(settings.language), one_turn=one_turn)
        self.classifier = Classifier(self.encoder)
        self.planner = Planner(self.model, self.classifier, shortcut=settings.plan_shortcut)

    def get_ready(self) -> None:
        """Load what planning needs, the language model apart."""
        self.workspace.open()
        self.index.refresh()
        self.classifier.chances(Clause("Hello", Context(self.index)))

    def hints(self) -> str:
        """Names that Whisper should expect, as it would write them."""
        names = [name for name in self.index.likely_names(HINTED_NAMES) if name[0] != "." and name.isprintable()]
        listed = textwrap.shorten(", ".join(names), HINTED_CHARACTERS, placeholder="").rstrip(",")
        # After a bare list of names, Whisper runs the next words together as if they were one too.
        example = (
            _EXAMPLE.format(name=min(names, key=len, default="plan.txt")) if self.settings.language == "en" else ""
        )
        return " ".join(f"{part}." for part in (self.settings.vocabulary, listed, example) if part)

    def delete_history(self) -> None:
        self.history.delete()
        self.workspace.purge_undo()

    def close(self) -> None:
        self.transcriber.unload()
        self.encoder.unload()
        self.model.close()
