"""`sayso setup` and `sayso transcribe`."""

import sys
from argparse import Namespace
from functools import partial

from sayso.cancel import Cancel
from sayso.cli.terminal import ProgressLine, write
from sayso.errors import SaysoError
from sayso.hearing.hints import Hints
from sayso.hearing.transcriber import Transcriber
from sayso.phrasebook import say
from sayso.settings import load_settings


def setup(options: Namespace) -> int:
    from sayso.models.setup import set_up
    from sayso.models.transfer import export_to, import_from

    settings, line = load_settings(), ProgressLine()
    try:
        if options.export:
            export_to(options.export, settings, line.show, Cancel())
        elif options.source:
            import_from(options.source, settings, line.show, Cancel())
        else:
            set_up(settings, line.show, Cancel())
    finally:
        line.end()
    write(f"The models are ready in {options.export or settings.models_dir}.", sys.stderr)
    return 0


def transcribe(options: Namespace) -> int:
    """A file that is silent or unreadable gets an empty line, so that lines and files stay in step."""
    settings, line, failed = load_settings(), ProgressLine(), False
    transcriber = Transcriber(settings)
    transcriber.load(Cancel())
    for path in options.files:
        progress = partial(line.show, path.name) if sys.stderr.isatty() else lambda _: None
        text, problem = "", f"{path}: {say(settings.language, 'unheard')}"
        try:
            text = transcriber.transcribe_file(path, Hints(settings.vocabulary), Cancel(), progress).text
        except SaysoError as error:
            problem, failed = str(error), True
        line.end()
        write(" ".join(text.split()))
        if not text:
            write(problem, sys.stderr)
    transcriber.unload()
    return failed
