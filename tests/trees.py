"""Making and comparing folder trees, and waiting."""

import os
import time
from pathlib import Path


def plant(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def snapshot(root):
    """Every entry with its permissions, and its bytes or link target."""

    def held(path):
        return os.readlink(path) if path.is_symlink() else None if path.is_dir() else path.read_bytes()

    paths = [Path(parent, name) for parent, folders, files in os.walk(root) for name in folders + files]
    return {str(path.relative_to(root)): (path.lstat().st_mode, held(path)) for path in paths}


def eventually(condition, seconds=60):
    """The limit only ends a test that has hung; nothing here measures speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return result


def brief(result):
    return "; ".join(" ".join(filter(None, [step.tool, step.source, step.path, step.text])) for step in result.steps)
