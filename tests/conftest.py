import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from sayso.settings import load_settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def machine():
    """The developer's own settings, which say where the models are."""
    return load_settings()


@pytest.fixture(autouse=True)
def isolated(machine, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("SAYSO_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SAYSO_MODELS_DIR", str(machine.models_dir))
    monkeypatch.setenv("SAYSO_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("SAYSO_WORKSPACE", str(tmp_path / "workspace"))
    for kind in ("CONFIG", "DATA", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))


@pytest.fixture
def root(tmp_path):
    (tmp_path / "workspace").mkdir()
    return tmp_path / "workspace"


@pytest.fixture
def settings(root):
    return replace(load_settings(), voice=False, sounds=False)
