"""Finds where speech starts, pauses and resumes. No clock and no I/O: frames in, events out."""

from collections import deque
from enum import Enum, auto

import webrtcvad

from sayso.hearing.sound import FRAME_SECONDS, SAMPLE_RATE, Samples, loudness

# Shorter than this is a click or a knock.
SPEECH_FRAMES = 6
# A pause only starts work that can be dropped, so it may be barely longer than the gap between two words.
PAUSE_FRAMES = 8
FLOOR_FRAMES = 150
ABOVE_FLOOR_DB = 7
BELOW_PEAK_DB = 32
PEAK_DECAY_DB = 0.06


class Edge(Enum):
    SPEECH = auto()
    PAUSE = auto()


class Endpointer:
    def __init__(self) -> None:
        self._vad = webrtcvad.Vad(2)
        self._levels: deque[float] = deque(maxlen=FLOOR_FRAMES)
        self._recent: deque[bool] = deque(maxlen=2 * SPEECH_FRAMES)
        self._peak = -100.0
        self._quiet_frames = 0
        self.speaking = False

    @property
    def silent_seconds(self) -> float:
        """Since the last speech, or since the start if there was none."""
        return self._quiet_frames * FRAME_SECONDS

    def feed(self, frame: Samples) -> Edge | None:
        voiced = self._is_voiced(frame)
        self._recent.append(voiced)
        self._quiet_frames = 0 if voiced and self.speaking else self._quiet_frames + 1
        if not self.speaking and sum(self._recent) >= SPEECH_FRAMES:
            self.speaking, self._quiet_frames = True, 0
            return Edge.SPEECH
        if self.speaking and self._quiet_frames >= PAUSE_FRAMES:
            self.speaking = False
            self._recent.clear()
            return Edge.PAUSE
        return None

    def _is_voiced(self, frame: Samples) -> bool:
        """WebRTC takes a fan for a voice, so a voice must also stand out from the room."""
        level = loudness(frame)
        self._levels.append(level)
        floor = sorted(self._levels)[len(self._levels) // 10]
        vad_agrees = self._vad.is_speech(frame.tobytes(), SAMPLE_RATE)
        self._peak = max(self._peak - PEAK_DECAY_DB, level if vad_agrees else -100)
        return bool(vad_agrees and level > max(floor + ABOVE_FLOOR_DB, self._peak - BELOW_PEAK_DB))
