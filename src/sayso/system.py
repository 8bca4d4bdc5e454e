"""Everything that differs between Linux, macOS and Windows."""

import contextlib
import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

ICON = Path(__file__).parent / "desktop" / "sayso.svg"
OLLAMA_IN_PREFIX = "bin/ollama.exe" if sys.platform == "win32" else "bin/ollama"


def load_cuda_libraries() -> None:
    """Let CTranslate2 find the cuBLAS of the `cuda` extra, which is not on the library path."""
    package = importlib.util.find_spec("nvidia")
    pattern = "cublas/bin/cublas*.dll" if sys.platform == "win32" else "cublas/lib/libcublas*.so.12"
    for folder in (package and package.submodule_search_locations) or []:
        # cuBLAS needs cuBLASLt, whose name is the longer one.
        for library in sorted(Path(folder).glob(pattern), key=lambda path: -len(path.name)):
            ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)


def inference_threads() -> int:
    """One thread a real core; past eight, Whisper gains nothing."""
    import psutil

    cores = psutil.cpu_count(logical=False) or 2
    if sys.platform == "linux":
        cores = min(cores, len(os.sched_getaffinity(0)))
    return min(cores, 8)


def start_bound_to_this_process(command: list[str], environment: dict[str, str]) -> subprocess.Popen[bytes]:
    """Start a program that, on Linux, ends even if this single-threaded process is killed outright."""
    if sys.platform == "linux":
        prctl, set_parent_death_signal = ctypes.CDLL(None).prctl, 1
        return subprocess.Popen(
            command, env=environment, preexec_fn=lambda: prctl(set_parent_death_signal, signal.SIGTERM)
        )
    else:  # noqa: RET505 (mypy only skips another platform's code in a branch)
        return subprocess.Popen(command, env=environment)


def yield_to_the_desktop() -> None:
    """Lower this process's priority, and that of its children: inference fills every core."""
    if sys.platform != "win32":
        os.nice(10)


def return_freed_memory() -> None:
    """glibc keeps freed memory for the process unless asked."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


def sync(path: Path) -> None:
    """Make a file, or a folder's entries, survive a power cut. Windows can only flush what is open for writing."""
    if sys.platform != "win32":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def open_with_application(path: Path) -> bool:
    if sys.platform == "win32":
        os.startfile(path)
    else:
        opener = shutil.which("open" if sys.platform == "darwin" else "xdg-open")
        if not opener or not has_display():
            return False
        quiet = subprocess.DEVNULL
        subprocess.Popen([opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    return True


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def allows_global_keys() -> bool:
    """Wayland lets no program watch the keyboard or type into other windows."""
    return has_display() and not os.environ.get("WAYLAND_DISPLAY")


def reserve_keys(chords: Iterable[tuple[Iterable[str], int]]) -> Callable[[], None]:
    """Keep each key, with its named modifiers, from other programs on X11. Returns what gives them back.

    Otherwise a held shortcut types its letter into the focused window once the modifiers come up.
    """
    if sys.platform == "linux":
        from Xlib import X, display, error

        link = display.Display()
        masks = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask, "cmd": X.Mod4Mask}
        for modifiers, symbol in chords:
            held, code = sum(masks.get(name, 0) for name in modifiers), link.keysym_to_keycode(symbol)
            for locks in (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask) if code else ():
                modes = X.GrabModeAsync, X.GrabModeAsync
                link.screen().root.grab_key(code, held | locks, False, *modes, onerror=error.CatchError())
        link.sync()
        return lambda: link.close()
    else:  # noqa: RET505
        return lambda: None


def socket_name(folder: Path) -> str:
    """Where the running app listens. A Unix socket's path can hold only about a hundred bytes."""
    key = f"sayso-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}"
    inside = str(folder / "app.socket")
    return key if sys.platform == "win32" or len(os.fsencode(inside)) > 90 else inside


def portaudio_fix() -> str:
    return "install libportaudio2 (portaudio on some systems)" if sys.platform == "linux" else "reinstall Sayso"


def install_launcher(*, at_login: bool) -> None:
    """List Sayso among the applications, and have it start at login or not."""
    command = [sys.executable, "-m", "sayso"]
    if sys.platform == "win32":
        login = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Startup/Sayso.cmd")
        content = f'@start "" {subprocess.list2cmdline(command)}\n'.encode()
    elif sys.platform == "darwin":
        import plistlib

        login = Path.home() / "Library/LaunchAgents/sayso.plist"
        content = plistlib.dumps({"Label": "sayso", "ProgramArguments": command, "RunAtLoad": True})
    else:
        login = platformdirs.user_config_path() / "autostart/sayso.desktop"
        content = (
            "[Desktop Entry]\nType=Application\nName=Sayso\nComment=Local voice assistant\n"
            f"Exec={shlex.join(command).replace('%', '%%')}\nIcon={ICON}\nCategories=Utility;Accessibility;\n"
        ).encode()
        _write(platformdirs.user_data_path() / "applications/sayso.desktop", content)
    if at_login:
        _write(login, content)
    else:
        login.unlink(missing_ok=True)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
