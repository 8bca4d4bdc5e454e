"""The models and stores that turns share."""

from collections.abc import Callable
from pathlib import Path

from sayso import installed
from sayso.encoder import Encoder, OnnxEncoder
from sayso.hearing.hints import Hints, command_hints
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

    def hints(self) -> Hints:
        return command_hints(self.index, self.settings.vocabulary, self.settings.language)

    def delete_history(self) -> None:
        self.history.delete()
        self.workspace.purge_undo()

    def close(self) -> None:
        self.transcriber.unload()
        self.encoder.unload()
        self.model.close()
