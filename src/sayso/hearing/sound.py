"""The one form that sound has inside Sayso, and what Whisper makes of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000
FRAME_SECONDS = 0.02
FRAME_SAMPLES = round(SAMPLE_RATE * FRAME_SECONDS)
# Whisper reads at most 30 s, and needs some silence after the last word.
LONGEST_PIECE_SECONDS = 26
LONGEST_FILE_HOURS = 2
AUDIO_SUFFIXES = frozenset(
    ".aac .aif .aiff .amr .caf .flac .m4a .mkv .mov .mp3 .mp4 .oga .ogg .opus .wav .webm .wma".split()
)

Samples = NDArray[np.int16]
"""Mono, at `SAMPLE_RATE`."""


@dataclass(frozen=True)
class Transcript:
    text: str = ""
    doubtful: bool = False
    surprise: float = 0
    """Minus the logarithm of the chance that Whisper gives these words."""

    def __add__(self, later: "Transcript") -> "Transcript":
        text = f"{self.text} {later.text}".strip()
        return Transcript(text, self.doubtful or later.doubtful, self.surprise + later.surprise)


def loudness(frame: Samples) -> float:
    """Decibels below full scale; digital silence is -100."""
    return float(20 * np.log10(max(frame.std() / 32768, 1e-5)))


def level(frame: Samples) -> float:
    """Loudness from 0 to 1, for a meter."""
    return min(1, max(0, 1 + (loudness(frame) + 12) / 48))


def quietest_moment(samples: Samples | NDArray[np.float32]) -> int:
    """Where in its second half a long stretch can be cut without splitting a word."""
    frames = samples[: len(samples) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    energy, half = np.convolve(frames.std(axis=1), np.ones(15), "same"), len(frames) // 2
    return (half + int(np.argmin(energy[half:-8]))) * FRAME_SAMPLES
