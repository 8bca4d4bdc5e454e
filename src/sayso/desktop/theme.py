"""Light and dark colours, and the style sheet made from them."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    field: str
    line: str
    text: str
    muted: str
    accent: str
    link: str
    danger: str
    code_style: str


LIGHT = Colours(
    "#f3f4f8",
    "#ffffff",
    "#f8f9fc",
    "#d9dce6",
    "#1c1f2b",
    "#61677a",
    "#4f5bd5",
    "#4350c8",
    "#c62839",
    "friendly",
)
DARK = Colours(
    "#191b22",
    "#23262f",
    "#1c1e26",
    "#3a3f4e",
    "#e9ebf2",
    "#9da3b5",
    "#5f6be0",
    "#9ea7ff",
    "#ff7b86",
    "github-dark",
)

_SHEET = """
QWidget#card, QFrame#card {{ background: {card}; border: 1px solid {line}; border-radius: 10px; }}
QLabel#title {{ font-size: 12pt; font-weight: 600; }}
QLabel#strong {{ font-weight: 600; }}
QLabel#muted {{ color: {muted}; }}
QLabel#problem {{ color: {danger}; }}
QLineEdit, QPlainTextEdit {{ background: {field}; border: 1px solid {line}; border-radius: 7px; padding: 5px 7px; }}
QComboBox QLineEdit, QDoubleSpinBox QLineEdit {{ background: transparent; border: none; padding: 0 3px; }}
QComboBox, QDoubleSpinBox {{ min-height: 26px; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {link}; }}
QTextBrowser, QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent; border: none; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 7px; padding: 6px 14px; outline: none; }}
QPushButton:hover, QPushButton:focus {{ border-color: {link}; }}
QPushButton#primary, QPushButton#destructive {{
    background: {accent}; color: white; font-weight: 600; border: 1px solid transparent;
}}
QPushButton#destructive {{ background: #c62839; }}
QPushButton#primary:focus, QPushButton#destructive:focus {{ border: 1px solid {text}; }}
QPushButton:disabled, QPushButton#primary:disabled, QPushButton#destructive:disabled {{
    background: {line}; color: {muted};
}}
QPushButton#link {{ background: transparent; border: 1px solid transparent; color: {link}; padding: 2px 6px; }}
QPushButton#link:hover, QPushButton#link:focus {{ border-color: {link}; }}
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked {{ border: 1px solid {muted}; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 4px solid {link}; border-radius: 7px; }}
QProgressBar {{ background: {line}; border: none; border-radius: 2px; min-height: 5px; max-height: 5px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 2px; }}
QScrollBar {{ background: transparent; width: 8px; height: 8px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; min-width: 24px; min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


def current() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(theme: str) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    palette, role = QPalette(QColor(colours.card), QColor(colours.window)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base, role.ToolTipBase), colours.card),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Accent), colours.accent),
        ((role.HighlightedText,), "white"),
        ((role.Link,), colours.link),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
            if each in (role.WindowText, role.Text, role.ButtonText):
                palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setStyle("Fusion")
    application.setPalette(palette)
    application.setStyleSheet(_SHEET.format(**vars(colours)))
