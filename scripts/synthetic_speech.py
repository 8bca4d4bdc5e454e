"""Spoken commands for the benchmark, the soak run and the tests: Piper's voice, played in real time."""

import itertools
import re
import time
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import soxr
from piper_tts import PiperVoice, SynthesisConfig

from sayso import installed
from sayso.hearing.microphone import Frames
from sayso.hearing.sound import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE, Samples
from sayso.settings import Settings

LEAD_SECONDS = 0.3
ROOM_NOISE = 20  # of 32768, about -64 dB


@cache
def _voice(models: Path) -> PiperVoice:
    folder = installed.voice_folder(Settings(models_dir=models))
    return PiperVoice.load(folder / f"{folder.name}.onnx")


def speak(text: str, models: Path) -> Samples:
    """The same every time, and ending at its last voiced sample."""
    voice = _voice(models)
    chunks = voice.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.6))
    samples = np.concatenate([chunk.audio_int16_array for chunk in chunks])
    samples = soxr.resample(samples, voice.config.sample_rate, SAMPLE_RATE)
    return samples[: np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())[-1] + 1]


def plain_words(text: str) -> str:
    """For counting word errors."""
    return " ".join(re.sub(r"[^\w\s]", " ", text.lower().replace("'", "").replace("%", " percent")).split())


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.int16)


def save(samples: Samples, path: Path) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return path


class PacedMicrophone:
    """Hears `speech` in a quiet room, no faster than it would be said."""

    def __init__(self, speech: Samples | None = None, speed: float = 1, noise: float = ROOM_NOISE) -> None:
        self.speech, self._speed, self._noise = silence(0) if speech is None else speech, speed, noise
        self.speech_ends_at = 0.0

    def __call__(self, opened: Callable[[str], None]) -> Frames:
        opened("Synthetic speech")
        sound, room = np.concatenate([silence(LEAD_SECONDS), self.speech]), np.random.default_rng(0)
        start = time.perf_counter()
        self.speech_ends_at = start + len(sound) / SAMPLE_RATE / self._speed
        for count in itertools.count():
            frame = room.normal(0, self._noise, FRAME_SAMPLES)
            voiced = sound[count * FRAME_SAMPLES : (count + 1) * FRAME_SAMPLES]
            frame[: len(voiced)] += voiced
            time.sleep(max(0, start + (count + 1) * FRAME_SECONDS / self._speed - time.perf_counter()))
            yield frame.clip(-32768, 32767).astype(np.int16)
