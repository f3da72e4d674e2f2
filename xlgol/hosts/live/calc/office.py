"""Finding, starting and talking to LibreOffice."""

import hashlib
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from xlgol.errors import HostError
from xlgol.hosts.live.faults import HostGoneError
from xlgol.processes import DETACHED, start_detached

_START_SECONDS = 120
_ANSWER_SECONDS = 120

# A new profile's settings: no greetings, a maximised window, no question on saving as .xlsx,
# and one about macros.
_CALC = "org.openoffice.Setup:Factory['com.sun.star.sheet.SpreadsheetDocument']"
_SETTINGS = (
    ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
    ("Office.Common/Misc", "FirstRun", "false"),
    ("Setup/Product", "ooSetupLastVersion", "99.0"),
    (f"Setup/Office/Factories/{_CALC}", "ooSetupFactoryWindowAttributes", "0,0,1366,768;4;"),
    ("Office.Common/Save/Document", "WarnAlienFormat", "false"),
    ("Office.Common/Security/Scripting", "MacroSecurityLevel", "1"),
)


def find_soffice() -> Path | None:
    usual = (
        Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "LibreOffice/program/soffice.exe"),
        Path("/Applications/LibreOffice.app/Contents/MacOS/soffice"),
    )
    # These come first, since what Homebrew puts on the PATH is a script, with no Python beside it.
    found = (
        next(filter(Path.exists, usual), None)
        or shutil.which("soffice")
        or shutil.which("libreoffice")
    )
    return Path(found).resolve() if found else None


def find_uno_python(soffice: Path) -> Path | None:
    """An interpreter with the UNO binding: LibreOffice's own, or a Linux distribution's."""
    program = soffice.parent
    own = (program / "python.exe", program / "python", program.parent / "Resources/python")
    for python in filter(Path.is_file, (*own, Path("/usr/bin/python3"), Path(sys.executable))):
        check = subprocess.run(
            [python, "-s", "-c", "import uno"], capture_output=True, cwd=program, **DETACHED
        )
        if check.returncode == 0:
            return python
    return None


class Office:
    """A running LibreOffice with a profile of its own, which every player of one user shares."""

    def __init__(self, *, visible: bool = True, profile: Path | None = None) -> None:
        soffice = find_soffice()
        python = soffice and find_uno_python(soffice)
        if not soffice or not python:
            raise HostError("LibreOffice Calc with its Python binding (python3-uno) is missing.")
        profile = profile or platformdirs.user_cache_path("xlgol") / "libreoffice"
        prepare_profile(profile)
        self.pipe = "xlgol" + hashlib.sha256(os.fsencode(profile)).hexdigest()[:16]
        flags = ["--norestore", "--nologo", "--nodefault", *([] if visible else ["--headless"])]
        # With the profile in use, this process hands over to the one that has it, and ends.
        self.process = start_detached(
            [
                str(soffice),
                f"-env:UserInstallation={profile.as_uri()}",
                f"--accept=pipe,name={self.pipe};urp;",
                *flags,
            ],
            _without_our_python(),
        )
        self._bridge = subprocess.Popen(
            [python, "-s", "-B", "-m", "bridge", self.pipe, str(_START_SECONDS)],
            cwd=Path(__file__).parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            **DETACHED,
        )
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unanswered = 1
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            self._answer(None)
        except HostGoneError:
            raise HostError("LibreOffice did not start. Try starting it by hand.") from None

    def ask(self, request: str, *args: object, patient: bool = False) -> Any:
        """Have the bridge do one request. A patient one waits for as long as a dialog is open."""
        assert self._bridge.stdin
        line = json.dumps([request, *args]).encode() + b"\n"
        try:
            self._unanswered += 1
            self._bridge.stdin.write(line)
            self._bridge.stdin.flush()
        except (OSError, ValueError):
            raise HostGoneError from None
        return self._answer(None if patient else _ANSWER_SECONDS)

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        """Keep the user's keys and clicks waiting until the block ends. Blocks do not nest."""
        try:
            self.ask("hold", patient=True)
            yield
        finally:
            self.ask("release")

    def disconnect(self) -> None:
        """End the bridge, and leave LibreOffice as it is."""
        assert self._bridge.stdin
        with suppress(OSError):
            self._bridge.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._bridge.wait(2)
        self._bridge.kill()

    def _listen(self) -> None:
        assert self._bridge.stdout
        with self._bridge.stdout as lines:
            for line in lines:
                self._answers.put(line)
        self._answers.put(b"")

    def _answer(self, seconds: float | None) -> Any:
        """The answer to the last request. Those to requests cut short by Ctrl-C are passed over."""
        while self._unanswered:
            try:
                line = self._answers.get(timeout=seconds)
            except queue.Empty:
                raise HostError("LibreOffice does not answer. Close its dialog, if any.") from None
            if not line:
                self._answers.put(line)
                raise HostGoneError
            self._unanswered -= 1
        answer = json.loads(line)
        if answer.get("gone"):
            raise HostGoneError
        if "error" in answer:
            raise HostError(f"LibreOffice refused ({answer['error']}).")
        return answer["result"]


def _without_our_python() -> dict[str, str]:
    """The environment for LibreOffice, whose Python on Linux goes by the first on the PATH."""
    env = {key: text for key, text in os.environ.items() if key not in ("PYTHONHOME", "PYTHONPATH")}
    if sys.platform == "linux":
        env["PATH"] = f"/usr/bin:{env.get('PATH', os.defpath)}"
    return env


def prepare_profile(profile: Path) -> None:
    settings = profile / "user" / "registrymodifications.xcu"
    if not settings.exists():
        items = "".join(
            f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
            f"<value>{value}</value></prop></item>"
            for path, name, value in _SETTINGS
        )
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(
            f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>',
            encoding="utf-8",
        )
