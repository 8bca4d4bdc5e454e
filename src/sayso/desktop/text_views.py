"""Showing answers as Markdown, and file content with its syntax coloured."""

import math
from collections import defaultdict
from concurrent.futures import Future

from pygments.lexers import get_lexer_for_filename
from pygments.styles import get_style_by_name
from pygments.util import ClassNotFound
from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QColor, QFontDatabase, QImage, QSyntaxHighlighter, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QTextBrowser
from shiboken6 import isValid

from sayso.desktop import theme
from sayso.desktop.widgets import GuiThread
from sayso.tools.offers import SHOWN_CHARACTERS

ASKED_LINES = 6

Spans = dict[int, list[tuple[int, int, str]]]
"""By line: start, length and colour."""


class AnswerView(QTextBrowser):
    """As tall as its text. It loads no image and follows no link."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Answer")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(20)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_answer(self, text: str, *, verbatim: bool) -> None:
        shown = text[:SHOWN_CHARACTERS].rstrip() + "\n\n… (Copy takes all of it)" * (len(text) > SHOWN_CHARACTERS)
        if verbatim:
            self.setPlainText(shown)
            return
        features = QTextDocument.MarkdownFeature
        self.document().setMarkdown(shown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        block = self.document().begin()
        while block.isValid():  # code would otherwise run off the side
            if (shape := block.blockFormat()).nonBreakableLines():
                shape.setNonBreakableLines(False)
                QTextCursor(block).setBlockFormat(shape)
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Given None, Qt would read the file itself."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        return blank

    def _fit(self) -> None:
        self.setFixedHeight(math.ceil(self.document().size().height()) + 2)


class ContentView(QPlainTextEdit):
    def __init__(self, gui: GuiThread) -> None:
        super().__init__(tabChangesFocus=True)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._gui, self._name = gui, ""
        self._colouring = False
        self._highlighter = _Highlighter(self.document())
        self.document().contentsChange.connect(self._colour)
        self.blockCountChanged.connect(self.updateGeometry)

    def show_content(self, text: str, name: str) -> None:
        self._name, shown = name, self.toPlainText()
        if shown and text.startswith(shown):
            cursor = QTextCursor(self.document())
            cursor.movePosition(QTextCursor.MoveOperation.End)
            cursor.insertText(text[len(shown) :])
        else:
            self.setPlainText(text)

    def sizeHint(self) -> QSize:
        """Little more than its text, so that one change does not push the next out of sight."""
        return QSize(0, (min(self.blockCount(), ASKED_LINES) + 1) * self.fontMetrics().lineSpacing())

    def _colour(self) -> None:
        if self._colouring or self.document().characterCount() > SHOWN_CHARACTERS:
            return
        self._colouring = True
        text, name, style = self.toPlainText(), self._name, theme.current().code_style

        def apply(spans: Future[Spans]) -> None:
            if not isValid(self):
                return
            self._highlighter.spans = spans.result()
            self._highlighter.rehighlight()
            self._colouring = False
            if (text, name) != (self.toPlainText(), self._name):
                self._colour()

        self._gui.background(lambda: _spans(text, name, style), apply)


class _Highlighter(QSyntaxHighlighter):
    spans: Spans = {}  # noqa: RUF012 (only ever replaced)

    def highlightBlock(self, text: str) -> None:
        for start, length, colour in self.spans.get(self.currentBlock().blockNumber(), []):
            self.setFormat(start, length, QColor(f"#{colour}"))


def _spans(text: str, name: str, style_name: str) -> Spans:
    try:
        lexer = get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        return {}
    style, spans, line, start = get_style_by_name(style_name), defaultdict(list), 0, 0
    for kind, token in lexer.get_tokens(text):
        for number, part in enumerate(token.split("\n")):
            line, start = (line + 1, 0) if number else (line, start)
            if part.strip() and style.styles_token(kind) and (colour := style.style_for_token(kind)["color"]):
                spans[line].append((start, len(part), colour))
            start += len(part)
    return spans
