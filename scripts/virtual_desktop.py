"""An X11 desktop with a real tray, microphone and speaker, for the tests and the soak run."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class VirtualDesktop:
    def __enter__(self) -> "VirtualDesktop":
        self._folder = tempfile.TemporaryDirectory()
        self._processes: list[subprocess.Popen[bytes]] = []
        self.folder = Path(self._folder.name)
        self.folder.chmod(0o755)
        socket = self.folder / "sound"
        self.environment = {"PULSE_SERVER": f"unix:{socket}", "QT_QPA_PLATFORM": "xcb", "WAYLAND_DISPLAY": ""}
        screen = self._start(
            "Xvfb", "-displayfd", "1", "-noreset", "-ac", "-screen", "0", "1280x800x24", stdout=subprocess.PIPE
        )
        self.environment["DISPLAY"] = f":{int(screen.stdout.readline())}"
        self._start("openbox")
        self._start("trayer", "--edge", "top", "--align", "right", "--widthtype", "pixel", "--width", "60")
        self.plug_in_sound()
        while not (panels := self.windows("^panel$")):
            time.sleep(0.05)
        self._panel = panels[0]
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.terminate()
            process.wait()
        self._folder.cleanup()

    def plug_in_sound(self) -> None:
        modules = [
            f"module-native-protocol-unix socket={self.folder}/sound auth-anonymous=1",
            "module-null-sink sink_name=speaker norewinds=1",
            "module-null-sink sink_name=mic norewinds=1",
        ]
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        self._sound = self._start("pulseaudio", *options, *(f"--load={module}" for module in modules))
        while subprocess.run(["pactl", "set-default-source", "mic.monitor"], env=self._env(), **QUIET).returncode:
            time.sleep(0.05)
        self.run("pactl", "set-default-sink", "speaker")

    def unplug_sound(self) -> None:
        """The microphone and the speaker both disappear, as a headset's do."""
        self._sound.terminate()
        self._sound.wait()

    def run(self, *command: object) -> str:
        return subprocess.run(list(map(str, command)), env=self._env(), capture_output=True, text=True).stdout

    def windows(self, title: str) -> list[str]:
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        while True:
            found = subprocess.run(search, env=self._env(), capture_output=True, text=True)
            # The search fails as a whole if any window closes while it walks the tree.
            if "BadWindow" not in found.stderr:
                return found.stdout.split()

    def tray_icon(self) -> str | None:
        tree = self.run("xwininfo", "-tree", "-id", self._panel)
        found = re.search(r'(0x\w+) "Sayso"', tree)
        return found and found[1]

    def click_tray(self) -> None:
        self.run("xdotool", "mousemove", "--window", self.tray_icon(), 10, 10, "click", 1)

    def press(self, title: str, keys: str) -> None:
        for window in self.windows(title):
            self.run("timeout", 2, "xdotool", "windowactivate", "--sync", window, "key", keys)

    def is_listening(self) -> bool:
        return "python" in self.run("pactl", "list", "source-outputs")

    def is_speaking(self) -> bool:
        return "python" in self.run("pactl", "list", "sink-inputs")

    def say(self, recording: Path) -> None:
        self.run("paplay", "-d", "mic", recording)

    def _env(self) -> dict[str, str]:
        return os.environ | self.environment | {"HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder)}

    def _start(self, *command: str, **options: int) -> subprocess.Popen[bytes]:
        self._processes.append(subprocess.Popen(command, env=self._env(), **QUIET | options))
        return self._processes[-1]
