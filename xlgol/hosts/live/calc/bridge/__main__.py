"""Passes requests on, from its own thread or, during a hold, from LibreOffice's main thread."""

from __future__ import annotations

import json
import os
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.connection import NoConnectException

from .leakless import call
from .requests import Requests

MACRO_SECONDS = 10
"""How long a hold waits for a macro or a cell function to end."""
HURRY_SECONDS = 0.01
"""A hold that comes this soon after the last is likely to be followed as soon."""
DONE = json.dumps({"result": None})


class Server(unohelper.Base, XCallback):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        self._events = context.ServiceManager.createInstance("com.sun.star.awt.AsyncCallback")
        self._invoke = requests_in(context)
        self._released = threading.Event()
        self._held = self._hurry = False
        self._waits_until = self._released_at = 0.0

    def inside(self, method: str, *args: object) -> Any:
        """Call a method of `Requests`."""
        return self._invoke((method, *args), (), ())[0]

    def serve(self) -> bool:
        """Answer until `hold` or `release` changes the thread. False at the end of input."""
        for line in sys.stdin:
            if not line.endswith("\n"):
                break  # xlgol was killed in the middle of a request
            if line.startswith(('["hold"', '["release"')):
                return True
            try:
                answer(self.inside("answer", line, self._held))
                if line.startswith('["read_all"'):  # while the player works the next frame out
                    self.inside("draw_last_frames")
            except Exception:  # LibreOffice has left, which the end of our output tells xlgol
                os._exit(0)
        return False

    def hold(self) -> None:
        """Serve from LibreOffice's main thread, where no key or click can come between requests."""
        self._waits_until = time.monotonic() + MACRO_SECONDS
        self._hurry = time.monotonic() - self._released_at < HURRY_SECONDS
        while not self._held:
            self._released.clear()
            call(self._events, "addCallback", self, None)
            while not self._released.wait(1):
                self._events.getImplementationName()  # raises if LibreOffice has left
            if not self._held:
                time.sleep(0.005)
        self._held, self._released_at = False, time.monotonic()

    def notify(self, _: object) -> None:
        try:
            self._held = self.inside("lock", time.monotonic() < self._waits_until)
            if self._held:
                answer(DONE)
                self._hurry &= self.serve()
        finally:
            with suppress(Exception):  # LibreOffice may have left
                self.inside("unlock", self._held and self._hurry, self._held)
            self._released.set()


def connect(pipe: str, seconds: float) -> Any:
    """LibreOffice's context, once it has started."""
    local = uno.getComponentContext().ServiceManager
    resolver = local.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + seconds
    while True:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def requests_in(context: Any) -> Any:
    """`Requests.invoke`: inside LibreOffice or, if that cannot load its Python, here."""
    component = uno.systemPathToFileUrl(str(Path(__file__).with_name("component.py")))
    with suppress(Exception):
        loader = context.ServiceManager.createInstance("com.sun.star.loader.Python")
        return partial(call, loader.activate(f"xlgol{os.getpid()}", "", component, None), "invoke")
    return Requests(context).invoke


def answer(line: str) -> None:
    with suppress(OSError):  # xlgol was killed; the end of input follows
        print(line, flush=True)


def main() -> None:
    server = Server(connect(sys.argv[1], float(sys.argv[2])))
    answer(DONE)
    while server.serve():
        server.hold()
        answer(DONE)
    server.inside("unlock", False, False)


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)  # the binding can hang on its way out
