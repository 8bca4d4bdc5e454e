"""Global shortcuts, and typing into other applications. pynput connects to the display on import."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from sayso import system
from sayso.errors import SaysoError

_NAMES = {"meta": "cmd", "super": "cmd", "win": "cmd", "control": "ctrl", "return": "enter", "ins": "insert"}
RELEASE_SECONDS = 3


def typeable(text: str) -> str:
    """Enter or another control key could send a message or run a command."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


class Keyboard:
    def __init__(
        self,
        shortcuts: Mapping[str, Callable[[], None]],
        on_release: Callable[[], None],
        on_escape: Callable[[], None],
    ) -> None:
        """The callbacks come from another thread. Keys are compared with the shortcuts and then forgotten."""
        from pynput import keyboard

        self._library = keyboard
        self._chords = {self._chord(shortcut): action for shortcut, action in shortcuts.items() if shortcut}
        self._on_release, self._on_escape = on_release, on_escape
        self._down: set[Any] = set()
        self._active: frozenset[Any] | None = None
        self._listener = keyboard.Listener(on_press=self._pressed, on_release=self._released)
        self._listener.start()
        self._give_back = system.reserve_keys(
            ([each.name for each in chord if isinstance(each, keyboard.Key)], key.vk or ord(key.char or "\0"))
            for chord in self._chords
            for key in chord
            if isinstance(key, keyboard.KeyCode)
        )

    def type(self, text: str) -> None:
        """Waits for the shortcut's own keys to come up, or each letter would be a shortcut too."""
        deadline = time.monotonic() + RELEASE_SECONDS
        while self._down:
            if time.monotonic() > deadline:
                raise SaysoError("A shortcut key is still down")
            time.sleep(0.02)
        self._library.Controller().type(typeable(text))

    def close(self) -> None:
        self._listener.stop()
        self._give_back()

    def _chord(self, shortcut: str) -> frozenset[Any]:
        names = [_NAMES.get(name.strip(), name.strip()) for name in shortcut.lower().split("+")]
        try:
            return frozenset(
                self._library.HotKey.parse("+".join(name if len(name) == 1 else f"<{name}>" for name in names))
            )
        except ValueError:
            raise SaysoError(f"“{shortcut}” is not a shortcut; write it like ctrl+alt+space.") from None

    def _canonical(self, key: Any) -> Any:
        # With Shift down, X11 reports the Alt key as Meta.
        return self._library.Key.alt if getattr(key, "vk", None) in (0xFFE7, 0xFFE8) else self._listener.canonical(key)

    def _pressed(self, key: Any) -> None:
        if key == self._library.Key.esc:
            self._on_escape()
        key = self._canonical(key)
        if any(key in chord for chord in self._chords):
            self._down.add(key)
            if not self._active and (action := self._chords.get(frozenset(self._down))):
                self._active = frozenset(self._down)
                action()

    def _released(self, key: Any) -> None:
        self._down.discard(key := self._canonical(key))
        if self._active and key in self._active:
            self._active = None
            self._on_release()
