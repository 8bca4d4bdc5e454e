"""Sentences as vectors, in about a millisecond each."""

from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from sayso import installed
from sayso.cancel import Cancel
from sayso.child import Child

MODEL_FILE = "model_quantized.onnx"
MAX_TOKENS = 96


class Encoder(Protocol):
    def encode(self, text: str) -> NDArray[np.float32]:
        """A unit vector."""

    def unload(self) -> None:
        """Free the model until it is next needed."""


class OnnxEncoder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: tuple[Any, Any] | None = None

    def unload(self) -> None:
        self._loaded = None

    def encode(self, text: str) -> NDArray[np.float32]:
        """Texts go one by one, since a quantized batch gives each a different result."""
        tokenizer, session = self._loaded = self._loaded or self._load()
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: NDArray[np.float32] = session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.float32(np.linalg.norm(vector))

    def _load(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer

        installed.require(self._folder, "sentence encoder", MODEL_FILE, "tokenizer.json")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        try:
            tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
            session = onnxruntime.InferenceSession(self._folder / MODEL_FILE, options, ["CPUExecutionProvider"])
        except Exception:  # neither library has a narrower type
            raise installed.damaged(self._folder, "sentence encoder") from None
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_TOKENS)
        return tokenizer, session


class EncoderInChild:
    """For an app that idles all day: onnxruntime gives its memory back only when its process ends."""

    def __init__(self, folder: Path) -> None:
        self._child = Child("The sentence encoder", f"{__name__}:OnnxEncoder", folder)

    def unload(self) -> None:
        self._child.stop()

    def encode(self, text: str) -> NDArray[np.float32]:
        vector: NDArray[np.float32] = self._child.call(Cancel(), "encode", text)
        return vector
