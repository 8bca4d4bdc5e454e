"""From the last voiced sample to the plan: Sayso's live path against two baselines, interleaved in one run."""

import argparse
import contextlib
import json
import os
import queue
import random
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import ollama
import webrtcvad
from faster_whisper import WhisperModel
from synthetic_speech import PacedMicrophone, speak

from sayso import installed
from sayso.cancel import Cancel
from sayso.events import Decision, Finished, Heard, Planned, Proposal, Streamed
from sayso.hearing.microphone import Frames
from sayso.hearing.sound import FRAME_SECONDS, SAMPLE_RATE, Samples
from sayso.llm.server import is_running
from sayso.session.session import Session
from sayso.session.signals import State
from sayso.settings import Settings, load_settings

SILENCE_SECONDS = 0.6
Times = dict[str, float]
"""Seconds after the last voiced sample at which there was text, a plan, and the first word of an answer."""


@contextlib.contextmanager
def server(settings: Settings, store: Path) -> Iterator[str]:
    """One for each contender, so that caching a prompt again is quick instead of half a minute."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        url = f"http://127.0.0.1:{probe.getsockname()[1]}"
    environment = os.environ | {"OLLAMA_HOST": url, "OLLAMA_MODELS": str(store), "OLLAMA_NO_CLOUD": "1"}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [installed.ollama_program(settings), "serve"], env=environment, stdout=quiet, stderr=quiet
    ) as process:
        try:
            while not is_running(url) and process.poll() is None:
                time.sleep(0.1)
            yield url
        finally:
            process.terminate()


class Baseline:
    def __init__(
        self, recipe: dict[str, Any], whisper: WhisperModel, decoding: dict[str, Any], url: str, llm: str
    ) -> None:
        self._recipe, self._whisper, self._decoding, self._llm = recipe, whisper, decoding, llm
        self._client = ollama.Client(url, trust_env=False)

    def time(self, case: dict[str, Any], speech: Samples, wants_word: bool) -> Times:
        self._plan("Hello", num_predict=1)
        microphone, vad, frames, quiet = PacedMicrophone(speech), webrtcvad.Vad(2), [], 0.0
        for frame in microphone(lambda _: None):
            frames.append(frame)
            quiet = 0 if vad.is_speech(frame.tobytes(), SAMPLE_RATE) else quiet + FRAME_SECONDS
            if quiet >= SILENCE_SECONDS and time.perf_counter() > microphone.speech_ends_at:
                break
        segments, _ = self._whisper.transcribe(
            np.concatenate(frames) / np.float32(32768), language="en", **self._decoding
        )
        text = "".join(segment.text for segment in segments).strip()
        times = {"text": time.perf_counter()}
        self._plan(text)
        times["plan"] = time.perf_counter()
        if wants_word and (system := self._recipe.get("answer_system")):
            self._chat([{"role": "system", "content": system}], text, None, num_predict=1)
            times["word"] = time.perf_counter()
        return {stage: moment - microphone.speech_ends_at for stage, moment in times.items()}

    def _plan(self, text: str, **options: int) -> None:
        self._chat(self._recipe["messages"], text, self._recipe["format"], **options)

    def _chat(self, messages: list[dict[str, str]], text: str, schema: Any, **options: int) -> None:
        messages = [*messages, {"role": "user", "content": text}]
        self._client.chat(self._llm, messages, format=schema, options=self._recipe["options"] | options, keep_alive=-1)


class Sayso:
    def __init__(self, settings: Settings, files: list[str]) -> None:
        self._files, self._root = files, settings.workspace
        self._events: queue.SimpleQueue[tuple[float, object]] = queue.SimpleQueue()
        self._next_microphone = PacedMicrophone()
        self.session = Session(
            settings, lambda event: self._events.put((time.perf_counter(), event)), str, self._open_microphone
        )
        self.session.start().result()

    def time(self, case: dict[str, Any], speech: Samples, wants_word: bool) -> Times:
        self._reset(case.get("before", []))
        microphone = self._next_microphone = PacedMicrophone(speech)
        times: Times = {}
        self.session.toggle()
        for moment, event in self._until_idle():
            if isinstance(event, Heard):
                times = {"text": moment}  # what came of an earlier pause is void
            elif isinstance(event, Planned | Finished):
                times.setdefault("plan", moment)
            elif isinstance(event, Streamed) and event.text.strip() and wants_word:
                times.setdefault("word", moment)
            # Only once speech cannot resume is this the last plan.
            if (
                "plan" in times
                and self.session.state is not State.LISTENING
                and ("word" in times or not wants_word or isinstance(event, Proposal))
            ):
                self.session.stop()
        self.session.assistant.model.warm(Cancel())  # returns once the stopped answer has left the CPU
        return {stage: moment - microphone.speech_ends_at for stage, moment in times.items()}

    def _open_microphone(self, opened: Callable[[str], None]) -> Frames:
        """A command is said once. Listening for approval must not say it again and restart the clock."""
        microphone, self._next_microphone = self._next_microphone, PacedMicrophone()
        return microphone(opened)

    def _reset(self, earlier_turns: list[str]) -> None:
        assistant = self.session.assistant
        assistant.delete_history()
        shutil.rmtree(self._root)
        for name in self._files:
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_text("# first line\n")
        assistant.index.refresh()
        for words in earlier_turns:
            self.session.submit(words)
            for _, event in self._until_idle():
                if isinstance(event, Proposal):
                    self.session.decide(Decision(True))
        assistant.model.warm(Cancel(), assistant.history.conversation().messages())
        while not self._events.empty():
            self._events.get()

    def _until_idle(self) -> Iterator[tuple[float, object]]:
        begun = False
        while not ((item := self._events.get())[1] is State.IDLE and begun):
            begun |= isinstance(item[1], Finished)
            yield item


def report(samples: dict[str, list[Times]], chart: Path | None) -> None:
    def at(name: str, stage: str, percentile: int) -> float:
        # A first word is compared only on commands where Sayso had one too.
        pairs = zip(samples[name], samples["sayso"], strict=True)
        values = [times[stage] for times, ours in pairs if stage in times and stage in ours]
        return float(np.percentile(values, percentile)) if values else float("nan")

    print("\nSeconds after the last voiced sample, median / 90th percentile")
    for name in samples:
        print(
            f"{name:6}",
            *(
                f"{stage} {at(name, stage, 50):5.2f} / {at(name, stage, 90):5.2f} "
                for stage in ("text", "plan", "word")
            ),
        )
    if chart:
        draw(samples, chart)
    if len(samples) == 1:
        return
    ratios = {
        "median_vs_stock": at("stock", "plan", 50) / at("sayso", "plan", 50),
        "median_vs_tuned": at("tuned", "plan", 50) / at("sayso", "plan", 50),
        "p90_vs_stock": at("stock", "plan", 90) / at("sayso", "plan", 90),
        "first_word_vs_stock": at("stock", "word", 50) / at("sayso", "word", 50),
    }
    print(json.dumps({name: round(ratio, 2) if np.isfinite(ratio) else None for name, ratio in ratios.items()}))


def draw(samples: dict[str, list[Times]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 2.6), layout="constrained")
    axes, jitter = figure.subplots(), np.random.default_rng(0)
    for place, times in enumerate(samples.values()):
        seconds = [each["plan"] for each in times]
        axes.barh(place, np.median(seconds), 0.6, color="#c9cdf3")
        axes.scatter(seconds, place + jitter.uniform(-0.2, 0.2, len(seconds)), 9, "#4f5bd5", zorder=2)
    axes.set_yticks(range(len(samples)), list(samples))
    axes.set_xlabel("Seconds from the end of speech to the plan (bar: median, dots: commands)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds commands.jsonl and baselines.json")
    parser.add_argument("--llm", default="smollm3-3b")
    parser.add_argument("--store", type=Path, help="the Ollama model folder that has it")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only-sayso", action="store_true", help="for profiling: no baselines, no ratios")
    parser.add_argument("--chart", type=Path, help="draw the result to this PNG file")
    options = parser.parse_args()

    settings = replace(load_settings(), llm=options.llm, language="en", voice=False, sounds=False, history=True)
    stores = [
        options.store,
        os.environ.get("OLLAMA_MODELS"),
        installed.ollama_store(settings),
        Path.home() / ".ollama/models",
    ]
    store = next(
        (
            Path(store)
            for store in stores
            if store and any(Path(store).glob(f"manifests/*/*/{options.llm.partition(':')[0]}"))
        ),
        None,
    )
    if store is None:
        parser.error(f"no model folder has {options.llm}; name the right one with --store")
    recipes = json.loads((options.data / "baselines.json").read_text())
    files = recipes["tuned"]["messages"][0]["content"].rpartition("Files: ")[2].split()
    cases = [json.loads(line) for line in (options.data / "commands.jsonl").read_text().splitlines()]
    cases = random.Random(options.seed).sample(cases, options.count)
    speeches = [speak(case["say"], settings.models_dir) for case in cases]

    with contextlib.ExitStack() as stack:
        os.environ["SAYSO_STATE_DIR"] = scratch = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(server(settings, store))
        sayso = Sayso(replace(settings, workspace=Path(scratch, "workspace"), ollama_url=url), files)
        stack.callback(sayso.session.close)
        contenders: dict[str, Sayso | Baseline] = {"sayso": sayso}
        if not options.only_sayso:
            whisper = WhisperModel(str(installed.whisper_folder(settings)), compute_type="int8")
            for name, decoding in (
                ("tuned", {"beam_size": 1, "temperature": 0, "without_timestamps": True}),
                ("stock", {}),
            ):
                url = stack.enter_context(server(settings, store))
                contenders[name] = Baseline(recipes[name], whisper, decoding, url, options.llm)
        samples: dict[str, list[Times]] = {name: [] for name in contenders}
        for case, speech in zip(cases, speeches, strict=True):
            wants_word = bool(case["steps"]) and case["steps"][0]["tool"] in ("chat", "write_code")
            for name, contender in contenders.items():
                samples[name].append(contender.time(case, speech, wants_word))
            line = (
                f"{name} " + "/".join(f"{seconds:.2f}" for seconds in times[-1].values())
                for name, times in samples.items()
            )
            print(case["id"], f"{len(speech) / SAMPLE_RATE:.1f} s", *line, sep="  ", flush=True)
    report(samples, options.chart)


if __name__ == "__main__":
    main()
