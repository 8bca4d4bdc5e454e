"""Playing sound on the default speaker."""

import contextlib

import numpy as np
import soxr

from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.hearing.devices import portaudio
from sayso.hearing.sound import SAMPLE_RATE, Samples

BLOCK_SECONDS = 0.05
# Too short for the endpointer to take for a word.
CUE_SECONDS = 0.06


def play(samples: Samples, rate: int, cancel: Cancel) -> None:
    """Returns when the sound has been heard. With no speaker there is silence; all of it is on screen too."""
    with contextlib.suppress(SaysoError), portaudio() as audio, contextlib.suppress(audio.PortAudioError):
        native = round(audio.query_devices(kind="output")["default_samplerate"])
        sound, block = soxr.resample(samples, rate, native), round(native * BLOCK_SECONDS)
        with audio.OutputStream(native, channels=1, dtype="int16") as stream:
            for start in range(0, len(sound), block):
                if cancel.cancelled:
                    stream.abort()
                    return
                stream.write(sound[start : start + block])


def play_cue(*, starting: bool) -> None:
    times = np.arange(round(CUE_SECONDS * SAMPLE_RATE)) / SAMPLE_RATE
    tone = np.sin(2 * np.pi * (1320 if starting else 880) * times) * np.hanning(len(times))
    play((tone * 5000).astype(np.int16), SAMPLE_RATE, Cancel())
