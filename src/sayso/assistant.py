"""The models and stores that turns share."""

from sayso import installed
from sayso.encoder import Encoder
from sayso.hearing.transcriber import Transcriber
from sayso.history.store import History
from sayso.llm.client import LanguageModel
from sayso.planning import prompt
from sayso.planning.classifier import Classifier
from sayso.planning.planner import Planner
from sayso.settings import Settings, state_dir
from sayso.wording.clause import Clause, Context
from sayso.workspace.index import FileIndex, stem_of, words_in
from sayso.workspace.transaction import Workspace

HINTED_NAMES = 12


class Assistant:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.workspace = Workspace(settings.workspace, state_dir())
        self.history = History(state_dir(), self.workspace.root, enabled=settings.history)
        self.index = FileIndex(self.workspace.root)
        self.transcriber = Transcriber(settings)
        self.encoder = Encoder(installed.encoder_folder(settings))
        self.model = LanguageModel(settings, prompt.prefix(settings.language))
        self.classifier = Classifier(self.encoder)
        self.planner = Planner(self.model, self.classifier, shortcut=settings.plan_shortcut)

    def get_ready(self) -> None:
        """Load what planning needs, the language model apart."""
        self.workspace.open()
        self.index.refresh()
        self.classifier.chances(Clause("Hello", Context(self.index)))

    def hints(self) -> str:
        """Names that Whisper should expect, as it would write them."""
        names = self.index.likely_names(HINTED_NAMES)
        spoken = [" ".join(words_in(stem_of(name))) + name[len(stem_of(name)) :] for name in names if name[0] != "."]
        return ", ".join(filter(None, [self.settings.vocabulary, *spoken]))

    def delete_history(self) -> None:
        self.history.delete()
        self.workspace.purge_undo()

    def close(self) -> None:
        self.transcriber.unload()
        self.model.close()
