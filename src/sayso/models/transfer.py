"""Carrying the models and Ollama to a machine that has no network."""

import shutil
from dataclasses import replace
from pathlib import Path

from sayso import installed
from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.models.download import Progress
from sayso.models.ollama_setup import install_ollama
from sayso.models.setup import set_up
from sayso.settings import Settings

# Whole folders, and the files of Ollama's store with its manifests last, so that no name points at a gap.
_PARTS = ("whisper/*", "encoder", "voices/*", "ollama-program", "ollama/blobs/*", "ollama/manifests/*/*/*/*")


def export_to(folder: Path, settings: Settings, progress: Progress, cancel: Cancel) -> None:
    """A running server's models cannot be copied, so the bundle always gets its own Ollama and store."""
    bundle = replace(settings, models_dir=folder.absolute(), ollama_url="")
    _copy(settings.models_dir, bundle.models_dir, progress, cancel)
    if not installed.ollama_prefix(bundle).exists():
        bundle.models_dir.mkdir(parents=True, exist_ok=True)
        install_ollama(installed.ollama_prefix(bundle), progress, cancel)
    set_up(bundle, progress, cancel, own_server=True)


def import_from(folder: Path, settings: Settings, progress: Progress, cancel: Cancel) -> None:
    if not (folder / "encoder").is_dir():
        raise SaysoError(f"{folder} was not made by `sayso setup --export`; name the folder that was.")
    _copy(folder, settings.models_dir, progress, cancel)


def _copy(source: Path, target: Path, progress: Progress, cancel: Cancel) -> None:
    parts = [part for pattern in _PARTS for part in sorted(source.glob(pattern)) if "partial" not in part.name]
    for count, part in enumerate(parts):
        cancel.check()
        if (copy := target / part.relative_to(source)).exists():
            continue
        progress("Copying the models", count / len(parts))
        partial = copy.with_name(f"{copy.name}.partial")
        copy.parent.mkdir(parents=True, exist_ok=True)
        if part.is_dir():
            shutil.rmtree(partial, ignore_errors=True)
            shutil.copytree(part, partial, symlinks=True, copy_function=_copy_readable)
        else:
            _copy_readable(part, partial)
        partial.rename(copy)


def _copy_readable(source: str | Path, target: str | Path) -> None:
    """Ollama keeps its blobs private, but a bundle is for another user."""
    shutil.copy(source, target)
    Path(target).chmod(Path(target).stat().st_mode | 0o044)
