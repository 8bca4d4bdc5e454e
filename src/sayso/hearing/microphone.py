"""Frames from the microphone, which is open only while they are being read."""

import time
from collections.abc import Callable, Generator, Iterator
from typing import Any

import numpy as np
import soxr

from sayso.errors import SaysoError
from sayso.hearing.devices import portaudio
from sayso.hearing.sound import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE, Samples

STALLED_SECONDS = 1.5
BUFFERED_SECONDS = 0.2
ATTEMPTS = 3

Frames = Generator[Samples, None, None]
OpenMicrophone = Callable[[Callable[[str], None]], Frames]
"""Starts recording. Its argument is told the name of the device in use."""


def record(wanted: str, opened: Callable[[str], None]) -> Frames:
    """After unplugging or sleep the device is opened again, or the default one if it is gone."""
    for attempt in range(ATTEMPTS):
        with portaudio(rescan=attempt > 0) as audio:
            names = [device["name"] if device["max_input_channels"] else None for device in audio.query_devices()]
            if wanted and wanted not in names and attempt == 0:
                continue
            use_wanted = wanted in names and attempt < ATTEMPTS - 1
            try:
                yield from _stream(audio, names.index(wanted) if use_wanted else None, opened)
            except (audio.PortAudioError, TimeoutError):
                continue
    raise SaysoError("No microphone is working; plug one in, or choose another in the settings.")


def _stream(audio: Any, index: int | None, opened: Callable[[str], None]) -> Iterator[Samples]:
    device = audio.query_devices(index, "input")
    try:
        audio.check_input_settings(index, channels=1, dtype="int16", samplerate=SAMPLE_RATE)
        rate, channels = SAMPLE_RATE, 1
    except audio.PortAudioError:
        rate, channels = round(device["default_samplerate"]), device["max_input_channels"]
    resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1, dtype="int16") if rate != SAMPLE_RATE else None
    pending = np.zeros(0, np.int16)
    # Polled, not called back: when a device goes, PortAudio's callback thread can spin and never be joined.
    stream = audio.InputStream(rate, round(rate * FRAME_SECONDS), index, channels, "int16", latency=BUFFERED_SECONDS)
    try:
        stream.start()
        opened(device["name"])
        while True:
            mono = _next_block(stream).mean(axis=1).astype(np.int16)
            pending = np.concatenate([pending, resampler.resample_chunk(mono) if resampler else mono])
            while len(pending) >= FRAME_SAMPLES:
                yield pending[:FRAME_SAMPLES]
                pending = pending[FRAME_SAMPLES:]
    finally:
        stream.abort()
        stream.close()


def _next_block(stream: Any) -> Samples:
    deadline = time.monotonic() + STALLED_SECONDS
    while not (count := stream.read_available):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(FRAME_SECONDS / 3)
    block: Samples = stream.read(count)[0]
    return block
