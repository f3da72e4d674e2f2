"""Other processes: starting them without a console, and leaving Excel's alone."""

import atexit
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any

DETACHED: dict[str, Any]
if sys.platform == "win32":
    # With DETACHED_PROCESS, a virtual environment's launcher would open a console for its child.
    DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    DETACHED = {"start_new_session": True}

ADDIN_NAME = "xlgol.xlam"


def start_detached(
    command: Sequence[str], env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Its standard handles are closed, so that nobody who waits for ours waits for it."""
    null = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=null, stdout=null, stderr=null, env=env, **DETACHED)


def tame_xlwings() -> None:
    """Undo xlwings' habits. `hosts.live` calls this as it is imported.

    On Windows xlwings retries a rejected call for ever without a pause; `faults.patiently` does
    that instead. On exit it kills every Excel that shows no workbook, the user's own among them.
    On a Mac it runs any macro called CleanUp on exit, which only RunPython waits for.
    """
    if windows := sys.modules.get("xlwings._xlwindows"):
        windows.N_COM_ATTEMPTS = 1  # type: ignore[attr-defined]
        atexit.unregister(windows.cleanup)
    if (mac := sys.modules.get("xlwings._xlmac")) and "--from_xl=1" not in sys.argv:
        atexit.unregister(mac.cleanup)
