"""Whisper itself. Only the child process imports this."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import av
import ctranslate2
import numpy as np
from faster_whisper import WhisperModel, decode_audio
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, get_suppressed_tokens
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.typing import NDArray

from sayso import installed, system
from sayso.cancel import in_thread
from sayso.errors import SaysoError
from sayso.hearing.sound import (
    LONGEST_FILE_HOURS,
    LONGEST_PIECE_SECONDS,
    SAMPLE_RATE,
    Samples,
    Transcript,
    quietest_moment,
)

# Encoding time grows with the window, but with too little silence after the speech the decoder loops.
SHORTEST_WINDOW_SECONDS = 8
TRAILING_SECONDS = 2
FULL_WINDOW_SECONDS = 30
# Whisper invents a first word for a clip that starts abruptly, and is less sure of a loud one.
LEADING_SECONDS = 0.2
LOUDEST = 0.15
# The second hearing spends about twice the time of the first, on a beam and a wider window.
CAREFUL_BEAM = 6
CAREFUL_WINDOW_SECONDS = 15
TOKENS_PER_SECOND = 10
HINT_TOKENS = 160
# Fewer words than this for the time that someone spoke means that Whisper skipped a sentence.
WORDS_PER_SECOND = 1.0
# A long stretch can lose a sentence and still pass that, so one as sparse as this is read again in two parts.
SPARSE_WORDS_PER_SECOND = 1.4
LONG_SECONDS = 6
REDO_BELOW_LOGPROB = -0.8
DOUBT_BELOW_LOGPROB = -1.0
NOT_SPEECH_ABOVE = 0.6
CERTAINLY_SPEECH_BELOW = 0.2
LOOP_ABOVE_COMPRESSION = 2.2
SPEECH = VadOptions(min_speech_duration_ms=120, min_silence_duration_ms=300, speech_pad_ms=300)

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class _Reading:
    text: str = ""
    logprob: float = 0
    """The mean over its tokens."""
    surprise: float = 0
    not_speech: float = 1
    looped: bool = False

    @property
    def words(self) -> list[str]:
        return _words(self.text)

    def is_below(self, logprob: float) -> bool:
        return self.looped or self.logprob < logprob

    def echoes(self, hints: str) -> bool:
        return len(self.text) > 40 and self.text.lower().strip(".") in hints.lower()


class Whisper:
    def __init__(self, folder: Path, try_gpu: bool) -> None:
        # Without tokenizer.json, faster-whisper would go to the network for one.
        installed.require(folder, "speech model", "model.bin", "tokenizer.json")
        self._folder = folder
        self._device = "CPU"
        if try_gpu and ctranslate2.get_cuda_device_count():
            try:
                system.load_cuda_libraries()
                self._load("cuda")
                self._device = "GPU"
                return
            except (RuntimeError, OSError, ValueError) as error:
                self._device = f"CPU, because the GPU failed ({error})"
        self._load_on_cpu()

    def device(self) -> str:
        return self._device

    def transcribe(self, samples: Samples, language: str, hints: str) -> Transcript:
        return self._on_any_device(lambda: self._transcribe(_normalized(samples), language, hints))

    def hear_again(self, samples: Samples, language: str, hints: str, first: Transcript) -> Transcript:
        audio = _normalized(samples)
        heard = self._on_any_device(lambda: self._decode(audio, CAREFUL_WINDOW_SECONDS, language, hints, CAREFUL_BEAM))
        # A beam's likeliest reading may be one that stops early.
        cut_short = len(heard.text) < len(first.text) * 0.75
        if cut_short or heard.is_below(DOUBT_BELOW_LOGPROB) or heard.echoes(hints):
            return first
        return Transcript(heard.text, surprise=heard.surprise)

    def split_file(self, path: Path) -> list[Samples]:
        """All the sound in an audio or video file, cut at pauses into pieces that Whisper can read."""
        rest, pieces = _decode_file(path), []
        while len(rest):
            piece = (rest[: LONGEST_PIECE_SECONDS * SAMPLE_RATE] * 32767).astype(np.int16)
            pieces.append(piece if len(piece) == len(rest) else piece[: quietest_moment(piece)])
            rest = rest[len(pieces[-1]) :]
        return pieces

    def _on_any_device(self, work: Callable[[], _Result]) -> _Result:
        try:
            return work()
        except RuntimeError as error:
            if self._device != "GPU":
                raise
            self._device = f"CPU, because the GPU failed ({error})"
            self._load_on_cpu()
            return work()

    def _load_on_cpu(self) -> None:
        try:
            # Loading starts OpenMP threads that live as long as their caller. With more threads than cores,
            # OpenMP sleeps at every barrier instead of spinning, and each token takes half as long again.
            in_thread(lambda: self._load("cpu")).result()
        except Exception:  # a damaged file fails in CTranslate2, tokenizers or json, each in its own way
            raise installed.damaged(self._folder, "speech model") from None

    def _load(self, device: str) -> None:
        self._model = WhisperModel(
            str(self._folder),
            device,
            compute_type="int8" if device == "cpu" else "auto",
            cpu_threads=system.inference_threads(),
            local_files_only=True,
        )
        # CUDA's libraries load at first use, so only a real transcription proves that they work.
        silence = np.zeros(SAMPLE_RATE // 10, np.float32)
        get_speech_timestamps(silence, SPEECH)
        self._decode(silence, 1, "en", "")

    def _transcribe(
        self, audio: NDArray[np.float32], language: str, hints: str, *, may_split: bool = True
    ) -> Transcript:
        needed = math.ceil(len(audio) / SAMPLE_RATE + TRAILING_SECONDS)
        window = min(max(needed, SHORTEST_WINDOW_SECONDS), FULL_WINDOW_SECONDS)
        # WebRTC finds where sound starts and ends; Silero decides whether it was speech. It misses some
        # telephone-quality speech, which Whisper may then vouch for, given no hints to echo.
        spans = get_speech_timestamps(audio, SPEECH)
        if not spans:
            heard = self._decode(audio, window, language, "") if audio.any() else _Reading()
            vouched = not heard.is_below(REDO_BELOW_LOGPROB) and heard.not_speech < CERTAINLY_SPEECH_BELOW
            return Transcript(heard.text if vouched and len(set(heard.words)) > 2 else "")
        heard = self._decode(audio, window, language, hints)
        spoken_seconds = sum(span["end"] - span["start"] for span in spans) / SAMPLE_RATE
        skipped = len(heard.words) + 1 < spoken_seconds * WORDS_PER_SECOND
        if heard.is_below(REDO_BELOW_LOGPROB) or skipped or heard.echoes(hints):
            heard = self._decode(audio, FULL_WINDOW_SECONDS, language, "")
        if may_split and spoken_seconds > max(LONG_SECONDS, len(heard.words) / SPARSE_WORDS_PER_SECOND):
            parts = np.split(audio, [quietest_moment(audio[: len(audio) * 3 // 4])])
            first, second = (self._transcribe(part, language, hints, may_split=False) for part in parts)
            if len(_words((first + second).text)) > len(heard.words) + 3:
                return first + second
        doubtful = heard.is_below(DOUBT_BELOW_LOGPROB)
        # A sneeze or a laugh comes out as one or two unsure words, or one over and over.
        different = len(set(heard.words))
        unlike_speech = heard.not_speech > NOT_SPEECH_ABOVE or (different == 1 and len(heard.words) > 2)
        if different <= (2 if doubtful else 0) or (unlike_speech and heard.is_below(REDO_BELOW_LOGPROB)):
            return Transcript()
        text = re.sub(r"(.{4,}?)\1{2,}.*", r"\1…", heard.text) if heard.looped else heard.text
        return Transcript(text, doubtful, heard.surprise)

    def _decode(self, audio: NDArray[np.float32], window: int, language: str, hints: str, beam: int = 1) -> _Reading:
        model = self._model
        if language not in model.supported_languages:
            raise SaysoError(f"{self._folder.name} hears only English; empty the setting “Speech model” (`whisper`).")
        tokenizer = Tokenizer(model.hf_tokenizer, model.model.is_multilingual, "transcribe", language)
        lead, volume = round(LEADING_SECONDS * SAMPLE_RATE), LOUDEST / np.abs(audio).max(initial=LOUDEST)
        padded = np.pad(audio * volume, (lead, max(0, window * SAMPLE_RATE - lead - len(audio))))
        features = model.feature_extractor(padded)[:, : window * model.frames_per_second]
        hinted = tokenizer.encode(f" {hints}")[:HINT_TOKENS] if hints else []
        prompt = model.get_prompt(tokenizer, hinted, without_timestamps=True)
        most = 12 + round(len(audio) / SAMPLE_RATE * TOKENS_PER_SECOND)
        result = model.model.generate(
            model.encode(features),
            [prompt],
            beam_size=beam,
            length_penalty=0,
            # CTranslate2 writes at most half of `max_length`.
            max_length=min(model.max_length, max(2 * most, len(prompt) + most)),
            return_scores=True,
            return_no_speech_prob=True,
            suppress_tokens=_suppressed(tokenizer),
        )[0]
        tokens = result.sequences_ids[0]
        text = tokenizer.decode(tokens).strip()
        looped = len(tokens) >= most or get_compression_ratio(text) > LOOP_ABOVE_COMPRESSION
        looped |= window < FULL_WINDOW_SECONDS and _said_twice(text)
        score = result.scores[0]
        return _Reading(text, score / max(1, len(tokens)), -score, result.no_speech_prob, looped)


def _suppressed(tokenizer: Tokenizer) -> list[int]:
    """Whisper's usual list of marks that nobody says, less those that file names have."""
    allowed = {token for mark in "_/" for token in tokenizer.encode(mark)}
    return [token for token in get_suppressed_tokens(tokenizer, [-1]) if token not in allowed]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _said_twice(text: str) -> bool:
    """A short window's loop can be too brief to show in the compression ratio."""
    words = _words(text)
    return any(words[-size:] == words[-2 * size : -size] for size in range(2, len(words) // 2 + 1))


def _normalized(samples: Samples) -> NDArray[np.float32]:
    """A quiet microphone is turned up, by at most 20 dB."""
    audio = samples.astype(np.float32)
    audio /= 32768
    audio *= np.clip(0.5 / max(np.abs(audio).max(initial=0), 1e-4), 1, 10)
    return audio


def _decode_file(path: Path) -> NDArray[np.float32]:
    try:
        # A file object, because FFmpeg takes a name for an address. The whitelist does the same for playlists.
        with path.open("rb") as file:
            with av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore") as media:
                seconds = 0.0
                for packet in media.demux(audio=0):
                    seconds += float((packet.duration or 0) * (packet.time_base or 0))
                    if seconds > LONGEST_FILE_HOURS * 3600:
                        raise SaysoError(f"{path.name} is over {LONGEST_FILE_HOURS} hours long; split it first.")
            file.seek(0)
            audio: NDArray[np.float32] = decode_audio(file)
            return audio
    except (av.FFmpegError, IndexError):
        raise SaysoError(f"{path.name} holds no audio that Sayso can read; try a WAV or MP3 file.") from None
