"""Piper itself. It is GPL and optional, so only its own child process imports this."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
from piper_tts import PiperConfig, PiperVoice

from sayso import installed, system
from sayso.hearing.sound import Samples


class Voice:
    def __init__(self, folder: Path) -> None:
        model = f"{folder.name}.onnx"
        installed.require(folder, "voice", model, f"{model}.json")
        system.yield_to_the_desktop()
        # One thread keeps ahead of playback, and leaves the rest to the model that is still writing.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            config = PiperConfig.from_dict(json.loads((folder / f"{model}.json").read_bytes()))
            session = onnxruntime.InferenceSession(folder / model, options, ["CPUExecutionProvider"])
        except Exception:  # onnxruntime has no narrower type
            raise installed.damaged(folder, "voice") from None
        self._voice = PiperVoice(session=session, config=config)

    def synthesize(self, text: str) -> tuple[Samples, int]:
        chunks = [chunk.audio_int16_array for chunk in self._voice.synthesize(text)]
        return np.concatenate([np.zeros(1, np.int16), *chunks]), self._voice.config.sample_rate
