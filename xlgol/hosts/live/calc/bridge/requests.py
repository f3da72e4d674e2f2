"""All that `__main__.py` calls inside LibreOffice."""

from __future__ import annotations

import json
from contextlib import nullcontext, suppress
from typing import Any

import unohelper
from com.sun.star.lang import DisposedException
from com.sun.star.script.provider import XScript

from .layout import Layout

WRITES = {"write", "build", "set_size"}


class Requests(unohelper.Base, XScript):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        self._office = Layout(context)

    def invoke(self, call: tuple[Any, ...], *_: object) -> tuple[object, ...]:
        """Call one of the methods below, given its name and its arguments."""
        return getattr(self, call[0])(*call[1:]), (), ()

    def answer(self, line: str, held: bool) -> str:
        name, *args = json.loads(line)
        if not held:
            self._office.unlock()
        try:
            with self._office.hidden_from_undo(args[0]) if name in WRITES else nullcontext():
                return json.dumps({"result": getattr(self._office, name)(*args)})
        except Exception as error:
            gone = isinstance(error, (DisposedException, KeyError))
            reason = getattr(error, "Message", "") or str(error) or type(error).__name__
            return json.dumps({"error": reason, "gone": gone})

    def lock(self, waits_for_macros: bool) -> bool:
        """Hold drawing back, and return whether a hold can begin."""
        with suppress(Exception):  # a workbook may have been closed
            if any(map(self._office.waits_for_typing, self._office.documents)):
                return False
        books = self._office.lock()
        return not (books and waits_for_macros and self._in_a_macro(books[0]))

    def unlock(self, hurry: bool, wholly: bool) -> None:
        self._office.unlock(hurry, wholly)

    def draw_last_frames(self) -> None:
        self._office.draw_last_frames()

    def _in_a_macro(self, book: str) -> bool:
        """Basic lets events in while it runs, and locks the sheet of a cell function meanwhile.

        A macro that shows a form runs until the form is closed, and is not waited for.
        """
        if not self._office.offers(book, ".uno:BasicStop"):
            return False
        toolkit = self._office.toolkit
        windows = map(toolkit.getTopWindow, range(toolkit.getTopWindowCount()))
        return not any(each.isVisible() and hasattr(each, "endExecute") for each in windows)
