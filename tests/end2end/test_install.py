import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=CHECKOUT, check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


def test_the_wheel_runs_a_spoken_turn_from_carried_models_in_the_users_folders(
    wheel, machine, recording, tmp_path, monkeypatch
):
    bundle = tmp_path / "bundle"
    bundle.mkdir()
    for part in ("whisper", "encoder"):
        (bundle / part).symlink_to(machine.models_dir / part)
    for name in ("SAYSO_MODELS_DIR", "SAYSO_WORKSPACE"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(wheel))
    for arguments in (
        ["setup", "--from", bundle],
        ["run", "--yes", "--audio", recording("Create a folder called travel.")],
    ):
        subprocess.run([sys.executable, "-m", "sayso", *arguments], cwd=tmp_path, check=True)
    assert (tmp_path / "data/sayso/models/encoder").is_dir()
    assert (tmp_path / "Documents/Sayso/travel").is_dir()
