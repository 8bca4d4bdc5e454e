"""Listening on virtual time: frames come as fast as they are read."""

import contextlib
import itertools
import queue
import types
from unittest import mock

import numpy as np
import pytest
from synthetic_speech import silence, speak

from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.hearing import listening as listening_module
from sayso.hearing import microphone
from sayso.hearing.listening import Listening, Opened, Resumed, Signal
from sayso.hearing.sound import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE, Transcript


@pytest.fixture(scope="module")
def word(machine):
    return speak("Continue", machine.models_dir)


class Scene:
    def __init__(self, *sounds, text="words", noise=20, zeros=0.0, click_at=None, **options):
        self.sound = np.concatenate([silence(0.3), *sounds])
        self.seconds, self.events, self.pauses, self.transcribed, self.closed = 0, [], [], [], False
        self.text, self.noise, self.zeros, self.click_at = text, noise, zeros, click_at
        self.listening = Listening(self.frames, self.transcribe, self.events.append, 1.5, **options)
        self.end = self.listening.run(Cancel(), self.pauses.append)
        self.transcript = self.end.transcript()
        self.silence_at_end = self.seconds - len(self.sound) / SAMPLE_RATE

    def frames(self, opened):
        opened("test")
        room = np.random.default_rng(0)
        try:
            for count in itertools.count():
                self.seconds = count * FRAME_SECONDS
                if self.click_at and self.seconds >= self.click_at:
                    self.listening.finish()
                if self.pauses:
                    self.pauses[-1].heard.exception()  # Whisper takes no virtual time
                frame = room.normal(0, self.noise * (self.seconds >= self.zeros), FRAME_SAMPLES)
                part = self.sound[count * FRAME_SAMPLES :][:FRAME_SAMPLES]
                frame[: len(part)] += part
                yield frame.astype(np.int16)
        finally:
            self.closed = True

    def transcribe(self, samples, cancel):
        self.transcribed.append(samples)
        return Transcript(self.text)


def test_the_first_and_last_sound_of_a_word_are_kept_and_the_microphone_is_closed(word):
    scene = Scene(word, noise=0)
    assert word.tobytes()[200:] in scene.transcribed[-1].tobytes()
    assert scene.closed


def test_work_starts_at_a_pause_and_is_dropped_when_speech_resumes(word):
    scene = Scene(word, silence(1.3), word)
    assert [pause.cancel.cancelled for pause in scene.pauses] == [True, False]
    assert Resumed() in scene.events
    assert len(scene.transcribed[-1]) > 2 * len(word)


@pytest.mark.parametrize(("text", "pauses"), [("write it and save it as", 2), ("write it.", 1)])
def test_it_waits_longer_after_an_unfinished_sentence(word, text, pauses):
    assert len(Scene(word, silence(2.8), word, text=text).pauses) == pauses


@pytest.mark.parametrize("noise", [20, 600])
def test_one_word_ends_promptly_in_steady_noise_too(word, noise):
    assert Scene(word, noise=noise).silence_at_end < 2


def test_a_click_ends_it_at_once_and_keeps_the_rest_of_the_word(word):
    scene = Scene(word, click_at=0.3 + len(word) / SAMPLE_RATE - 0.1, noise=0)
    assert scene.silence_at_end < 0.2
    assert word[-400:].tobytes() in scene.transcribed[-1].tobytes()


def test_while_held_no_pause_is_the_end(word):
    assert Scene(word, silence(6), word, held=True, click_at=9).seconds > 9


def test_the_cue_waits_for_real_signal():
    scene = Scene(zeros=0.7, text="")
    assert scene.events[0] == Opened("test")
    assert scene.events.index(Signal()) > 0.7 / FRAME_SECONDS / 3
    assert not Scene(noise=0, text="").listening.has_signal


def test_long_dictation_is_transcribed_in_pieces_with_no_sound_lost(word):
    scene = Scene(*[word, silence(0.4)] * 40, dictating=True, wait_seconds=2)
    assert len(scene.transcribed) > 4
    assert sum(map(len, scene.transcribed)) >= len(scene.sound)
    assert scene.transcript.text.split() == ["words"] * len(scene.transcribed)


def test_a_command_past_the_limit_is_refused(word, monkeypatch):
    monkeypatch.setattr(listening_module, "LONGEST_COMMAND_SECONDS", 3)
    with pytest.raises(SaysoError, match="use dictation"):
        Scene(*[word] * 20)


class PickyPortAudio(types.SimpleNamespace):
    """One device, which takes only 44.1 kHz stereo."""

    PortAudioError = type("PortAudioError", (Exception,), {})

    def query_devices(self, index=None, kind=None):
        device = {"name": "Built-in", "max_input_channels": 2, "default_samplerate": 44100.0}
        return device if kind else [device]

    def check_input_settings(self, *_, **__):
        raise self.PortAudioError

    def InputStream(self, rate, block, device, channels, *_, **__):
        tone = (8000 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)).astype(np.int16)
        return mock.Mock(read_available=rate, read=lambda _: (np.repeat(tone[:, None], channels, axis=1), False))


def test_a_device_that_refuses_16_khz_is_resampled_and_a_missing_one_falls_back(monkeypatch):
    monkeypatch.setattr(microphone, "portaudio", lambda rescan: contextlib.nullcontext(PickyPortAudio()))
    names = queue.SimpleQueue()
    second = np.concatenate(list(itertools.islice(microphone.record("Unplugged headset", names.put), 50)))
    assert np.argmax(np.abs(np.fft.rfft(second))) == 440
    assert names.get() == "Built-in"
