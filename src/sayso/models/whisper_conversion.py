"""Converts a Whisper repository's safetensors to CTranslate2 int8, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

COPIED_FILES = ("tokenizer.json", "preprocessor_config.json")
SECONDS_PER_TIMESTAMP = 0.02


def convert(source: Path, target: Path) -> None:
    shape = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    _Weights(source).fill(spec)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])

    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    timestamps = [f"<|{n * SECONDS_PER_TIMESTAMP:.2f}|>" for n in range(shape["vocab_size"] - len(ids))]
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__) + timestamps)
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(exist_ok=True)
    spec.save(str(target))
    for name in COPIED_FILES:
        shutil.copy(source / name, target)


class _Weights:
    def __init__(self, source: Path) -> None:
        self._tensors = {
            name.removeprefix("model."): tensor
            for shard in source.glob("*.safetensors")
            for name, tensor in load_file(shard).items()
        }

    def fill(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = self._tensor("decoder.embed_tokens.weight")
        spec.decoder.projection.weight = self._tensor("decoder.embed_tokens.weight")
        for side in ("encoder", "decoder"):
            stack = getattr(spec, side)
            stack.position_encodings.encodings = self._tensor(f"{side}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                name = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{name}.self_attn", ["qkv"])
                if side == "decoder":
                    self._attention(layer.attention, f"{name}.encoder_attn", ["q", "kv"])
                self._linear(layer.ffn.linear_0, f"{name}.fc1")
                self._linear(layer.ffn.linear_1, f"{name}.fc2")
                self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _tensor(self, name: str) -> NDArray[np.float32]:
        return self._tensors[name].astype(np.float32)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _linear(self, spec: Any, *names: str) -> None:
        """Several names are fused into one layer. Whisper's key projection has no bias, so it gets zeros."""
        weights = [self._tensor(f"{name}.weight") for name in names]
        spec.weight = np.concatenate(weights)
        spec.bias = np.concatenate(
            [
                np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self._tensor(f"{name}.bias")
                for name, weight in zip(names, weights, strict=True)
            ]
        )

    def _attention(self, spec: Any, name: str, fused_groups: list[str]) -> None:
        for linear, group in zip(spec.linear, fused_groups, strict=False):
            self._linear(linear, *(f"{name}.{letter}_proj" for letter in group))
        self._linear(spec.linear[-1], f"{name}.out_proj")
        self._norm(spec.layer_norm, f"{name}_layer_norm")
