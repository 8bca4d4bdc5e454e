"""Sayso, a fully local desktop voice assistant."""

import os

# These libraries read their switches on import, and child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# NumPy only multiplies small matrices here; its spinning threads would take a core from Whisper.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
