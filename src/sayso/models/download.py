"""Resumable, verified downloads from Hugging Face."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

import httpx
from huggingface_hub import get_hf_file_metadata, get_token, hf_hub_url

from sayso.cancel import Cancel
from sayso.errors import SaysoError

# A mirror may fetch the whole file before it answers. HF_HUB_ETAG_TIMEOUT is often set beyond what a socket takes.
TIMEOUT_SECONDS = 300

Progress = Callable[[str, float | None], None]
"""Told what is happening, and how far along it is when that is known."""


def download(repository: str, names: Iterable[str], folder: Path, progress: Progress, cancel: Cancel) -> None:
    """Put each file directly in `folder`, continuing whatever an earlier attempt left there."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        target = folder / Path(name).name
        if not target.exists():
            _fetch(hf_hub_url(repository, name), target, f"Downloading {repository}", progress, cancel)


def _fetch(url: str, target: Path, label: str, progress: Progress, cancel: Cancel) -> None:
    remote = get_hf_file_metadata(url, timeout=TIMEOUT_SECONDS)
    size, checksum = remote.size or 0, remote.etag or ""
    partial = target.with_name(f"{target.name}.partial")
    with partial.open("ab") as file:
        if file.tell() < size or not size:
            headers = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
            if token := get_token():
                headers["Authorization"] = f"Bearer {token}"
            with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=TIMEOUT_SECONDS) as response:
                response.raise_for_status()
                if response.status_code != httpx.codes.PARTIAL_CONTENT:
                    file.seek(0)
                    file.truncate()
                for block in response.iter_bytes(1 << 20):
                    cancel.check()
                    file.write(block)
                    progress(label, file.tell() / size if size > 1 << 22 else None)
    with partial.open("rb") as stored:
        # Only a large file's tag is its SHA-256.
        matches = len(checksum) != 64 or hashlib.file_digest(stored, "sha256").hexdigest() == checksum
    if not matches or (size and partial.stat().st_size != size):
        partial.unlink()
        raise SaysoError(f"{target.name} arrived damaged; run `sayso setup` again.")
    partial.replace(target)
