"""The text of a file, whatever kind of document it is."""

import io
import threading
import zipfile
from collections.abc import Iterator
from typing import Any

from sayso.cancel import Cancel
from sayso.decoding import TextFile, decode
from sayso.errors import SaysoError
from sayso.workspace.draft import MEGABYTE, Draft, suffix_of

LARGEST_TEXT_BYTES = 20 * MEGABYTE
LARGEST_DOCUMENT_BYTES = 200 * MEGABYTE
PACKED_SUFFIXES = (".pdf", ".docx")
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe


def read_text_file(draft: Draft, path: str) -> TextFile:
    """A file that can also be written back."""
    if suffix_of(path) in PACKED_SUFFIXES:
        raise SaysoError(f"Sayso can read {path} but only changes plain text files; name a text file.")
    return decode(draft.read(path, LARGEST_TEXT_BYTES), path)


def read_document(draft: Draft, path: str, cancel: Cancel) -> str:
    if suffix_of(path) not in PACKED_SUFFIXES:
        return read_text_file(draft, path).text
    data = draft.read(path, LARGEST_DOCUMENT_BYTES)
    parts, length = [], 0
    for part in _pdf_pages(data, path) if suffix_of(path) == ".pdf" else _docx_blocks(data, path):
        cancel.check()
        parts.append(part)
        if (length := length + len(part)) > LARGEST_TEXT_BYTES:
            raise SaysoError(f"{path} holds over {LARGEST_TEXT_BYTES // MEGABYTE} MB of text; split it first.")
    text = "\n\n".join(parts)
    if not text.strip() and suffix_of(path) == ".pdf":
        raise SaysoError(f"{path} is a scan with no text in it; run it through OCR first.")
    return text


def _pdf_pages(data: bytes, path: str) -> Iterator[str]:
    import pypdfium2

    try:
        with _pdfium_lock, pypdfium2.PdfDocument(data) as document:
            for page in document:
                # PDFium marks a hyphen at the end of a line with one of these two characters.
                yield page.get_textpage().get_text_bounded().translate({0xD: None, 0x2: None, 0xFFFE: None})
                page.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise SaysoError(f"{path} is encrypted; save a copy without the password first.") from None
        raise SaysoError(f"{path} is damaged or is not a PDF; export it again.") from None


def _docx_blocks(data: bytes, path: str) -> Iterator[str]:
    import docx

    try:
        unpacked = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > LARGEST_DOCUMENT_BYTES:
            raise SaysoError(f"{path} unpacks to over {LARGEST_DOCUMENT_BYTES // MEGABYTE} MB; split it first.")
        yield from _blocks(docx.Document(io.BytesIO(data)))
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError):
        raise SaysoError(f"{path} is encrypted, damaged or not a Word document; save it again.") from None


def _blocks(container: Any) -> Iterator[str]:
    for block in container.iter_inner_content():
        if hasattr(block, "rows"):
            yield "\n".join(" | ".join(" ".join(_blocks(cell)) for cell in row.cells) for row in block.rows)
        else:
            yield block.text
