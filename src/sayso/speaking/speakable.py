"""The part of a reply that is worth hearing."""

import re

from markdown_it import MarkdownIt

SPOKEN_CHARACTERS = 4000
_markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def sentences(markdown: str) -> list[str]:
    """Its prose, without code blocks, addresses or marks. While text streams in, only the last can change."""
    found = []
    for block in _markdown.parse(markdown[:SPOKEN_CHARACTERS]):
        parts = [
            "\n" if part.type.endswith("break") else part.content
            for part in block.children or []
            if part.type in ("text", "softbreak", "hardbreak")
            or (part.type == "code_inline" and re.fullmatch(r"[\w ./-]+", part.content))
        ]
        plain = re.sub(r"https?://\S+|\[[ xX]\]|[*#`|]", "", "".join(parts))
        plain = re.sub(r"(?<=\w)\.(?=[a-z]{1,4}\b)", " dot ", plain).replace("_", " ")
        found += [
            sentence.strip() for sentence in re.split(r"(?<=[.!?:])\s+|\n", plain) if any(map(str.isalnum, sentence))
        ]
    return found
