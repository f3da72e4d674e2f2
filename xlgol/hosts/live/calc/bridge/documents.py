"""Requests about whole workbooks. A `book` is a workbook's runtime id."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import uno
import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.frame import XStatusListener
from com.sun.star.util import InvalidStateException

from .leakless import call

ASK_ABOUT_MACROS, RUN_MACROS = 3, 4
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".xlsm": "Calc MS Excel 2007 VBA XML"}


def properties(**values: object) -> tuple[Any, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class _MenuCommand(unohelper.Base, XStatusListener):  # type: ignore[misc]
    """LibreOffice tells a new listener at once whether its command is greyed out."""

    def __init__(self, frame: Any, url: Any) -> None:
        self._dispatch, self._url, self._enabled = frame.queryDispatch(url, "", 0), url, False
        self._event = None

    def is_enabled(self) -> bool:
        call(self._dispatch, "addStatusListener", self, self._url)
        call(self._dispatch, "removeStatusListener", self, self._url)
        return self._enabled

    def statusChanged(self, event: Any) -> None:
        if self._event is None or event != self._event:  # see leakless.py
            self._event, self._enabled = event, event.IsEnabled

    def disposing(self, _: object) -> None:
        pass


class Documents:
    def __init__(self, context: Any) -> None:
        self._services = context.ServiceManager
        self.desktop = self.service("frame.Desktop")
        self.toolkit = self.service("awt.Toolkit")
        self.documents: dict[str, Any] = {}

    def service(self, name: str) -> Any:
        return self._services.createInstance(f"com.sun.star.{name}")

    def offers(self, book: str, command: str) -> bool:
        """Whether a workbook's window has a menu command, such as `.uno:Copy`, enabled."""
        view = self.view(book)
        return bool(view and self._menu_command(view, command).is_enabled())

    def view(self, book: str) -> Any:
        """None without a window. Not cached: the user may open another, or a print preview."""
        return call(self.documents[book], "getCurrentController")

    @lru_cache(maxsize=16)  # noqa: B019
    def _menu_command(self, view: Any, command: str) -> _MenuCommand:
        url = uno.createUnoStruct("com.sun.star.util.URL")
        url.Complete = command
        url = self.service("util.URLTransformer").parseStrict(url)[1]
        return _MenuCommand(view.getFrame(), url)

    @contextmanager
    def hidden_from_undo(self, book: str) -> Iterator[None]:
        """Keep our writes off the user's undo list, as `LifeHideFromUndo` does in VBA."""
        document = self.documents[book]
        if not call(document, "getPropertyValue", "IsUndoEnabled"):  # a macro is at it already
            yield
            return
        history = self._undo_manager(book)
        call(history, "enterUndoContext", "Life")
        try:
            call(document, "setPropertyValue", "IsUndoEnabled", False)
            yield
        finally:
            call(document, "setPropertyValue", "IsUndoEnabled", True)
            with suppress(InvalidStateException):  # a build may have emptied the list
                call(history, "leaveUndoContext")

    @lru_cache(maxsize=16)  # noqa: B019
    def _undo_manager(self, book: str) -> Any:
        return self.documents[book].getUndoManager()

    def books(self) -> list[str]:
        found = self.desktop.getComponents().createEnumeration()
        self.documents = {each.RuntimeUID: each for each in found if hasattr(each, "getSheets")}
        return list(self.documents)

    def open(self, path: str, trusted: bool) -> str:
        options = properties(
            MacroExecutionMode=RUN_MACROS if trusted else ASK_ABOUT_MACROS,
            InteractionHandler=self.service("task.InteractionHandler"),
            OnMainThread=True,  # under GTK, another thread can wait for the clipboard for ever
        )
        url = uno.systemPathToFileUrl(path)
        book = self.desktop.loadComponentFromURL(url, "_default", 0, options)
        if book is None:
            raise OSError(path)
        book.calculateAll()
        self.documents[book.RuntimeUID] = book
        return str(book.RuntimeUID)

    def about(self, book: str) -> dict[str, object]:
        document = self.documents[book]
        url = document.getURL()
        path = uno.fileUrlToSystemPath(url) if url.startswith("file:") else url
        return {"path": path or document.getTitle(), "read_only": document.isReadonly()}

    def save(self, book: str, path: str | None, copy: bool = False) -> None:
        document = self.documents[book]
        if path is None:
            document.store()
        else:
            store = document.storeToURL if copy else document.storeAsURL
            store(uno.systemPathToFileUrl(path), properties(FilterName=FILTERS[path[-5:].lower()]))

    def close(self, book: str) -> None:
        self.documents.pop(book).close(True)

    def quit(self) -> None:
        self.desktop.terminate()

    def calculate(self) -> None:
        for book in self.documents.values():
            book.calculateAll()

    def run(self, book: str, macro: str, *args: object) -> Any:
        """Run a VBA macro."""
        script = self.documents[book].getScriptProvider().getScript(self._address(book, macro))
        return script.invoke(args, (), ())[0]

    def _address(self, book: str, macro: str) -> str:
        """Of a macro, in whichever module has it."""
        libraries = self.documents[book].BasicLibraries
        project = libraries.ProjectName
        library = libraries.getByName(project)
        heading = re.compile(rf"(Sub|Function) {re.escape(macro)}\(")
        module = next(n for n in library.getElementNames() if heading.search(library.getByName(n)))
        return f"vnd.sun.star.script:{project}.{module}.{macro}?language=Basic&location=document"
