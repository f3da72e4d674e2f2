"""The request that writes a move: its cells, then one recalculation, then one drawing."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from com.sun.star.awt import Rectangle
from com.sun.star.awt.InvalidateStyle import NOERASE, UPDATE
from com.sun.star.sheet.CellFlags import FORMULA

from .cells import Cells
from .leakless import call, far_corner

CELL_FUNCTIONS = r'^(?:[^"]|"[^"]*")*?\b(WillLive|Neighbors|Fate|NextGeneration)\('
"""A call of one, outside quotes."""
WHILE_TYPING = ".uno:SubScript"
"""A menu command that is enabled only while a cell is being edited."""
SEARCH_SECONDS = 2.0  # between searches for cell functions, during Run
QUICK_SECONDS = 0.15
LOCKED_SECONDS = 0.25
"""While frames follow one another, only the board is drawn for this long, and then all."""
CORNER = Rectangle(0, 0, 1, 1)
PAUSES = 5
"""During Run, a slow recalculation gets one part in this many of the time."""


@lru_cache(maxsize=16)
def _up_to(right: int, bottom: int) -> Any:
    """A part of a sheet. A pane takes it in the sheet's own units, at any zoom or scroll."""
    return Rectangle(0, 0, right, bottom)


def _largest_child(window: Any) -> Any:
    shown = [each for each in window.getWindows() if each.isVisible()]
    return max(shown, key=lambda each: (box := each.getPosSize()).Width * box.Height)


@lru_cache(maxsize=16)
def _window(view: Any) -> Any:
    return view and view.getFrame().getComponentWindow()


@lru_cache(maxsize=16)
def _largest_pane(view: Any, split: tuple[int, int]) -> Any:
    """The window of the cells that scroll. Which that is depends on the sheet's `split`."""
    return _largest_child(_largest_child(_window(view)))


class Frames(Cells):
    def __init__(self, context: Any) -> None:
        super().__init__(context)
        self._moved: set[str] = set()  # the workbooks to paint
        self._locked_at: dict[str, float] = {}  # since when we have held their drawing back
        self._with_functions: set[str] = set()  # the workbooks in which a search found some
        self._searches_at: dict[str, float] = {}
        self._calculates_at: dict[str, float] = {}
        self._stale: set[str] = set()
        self._ends: dict[str, tuple[str, int, int]] = {}
        """For each workbook, the sheet of the last board read, and where its boards end."""
        self._in_sight: dict[str, tuple[Any, Any]] = {}
        """For each workbook that is quick to draw, its board's pane and part of the sheet."""

    def formulas(self, book: str, sheet: str, box: list[int]) -> Any:
        """Boards are read like this, which tells how much of a sheet a frame has to draw."""
        last_sheet, row, col = self._ends.get(book, (sheet, 0, 0))
        if last_sheet != sheet:
            row = col = 0
        self._ends[book] = sheet, max(row, box[0] + box[2] - 1), max(col, box[1] + box[3] - 1)
        return super().formulas(book, sheet, box)

    def lock(self) -> list[str]:
        """Hold all drawing back until `unlock`. Returns the workbooks that are still open."""
        for book, document in self.documents.items():
            with suppress(Exception):  # it may have been closed
                # The end of any macro takes a lock away.
                if not (book in self._locked_at and call(document, "hasControllersLocked")):
                    self._locked_at.pop(book, None)
                    call(document, "lockControllers")
                    self._locked_at[book] = time.monotonic()
        return list(self._locked_at)

    def unlock(self, hurry: bool = False, wholly: bool = False) -> None:
        """Draw what has changed. In a `hurry`, a workbook that is running may stay locked.

        LibreOffice goes over every cell in sight as it unlocks, which costs as much as a drawing.
        So a click leaves its lock behind, which goes too if we unlock `wholly`.
        """
        for book, since in list(self._locked_at.items()):
            with suppress(Exception):
                if hurry and time.monotonic() - since < LOCKED_SECONDS and self._is_light(book):
                    continue
                del self._locked_at[book]
                call(self.documents[book], "unlockControllers")
                while wholly and call(self.documents[book], "hasControllersLocked"):
                    call(self.documents[book], "unlockControllers")
                if book in self._moved:
                    self._moved.remove(book)
                    self._show(book)

    def draw_last_frames(self) -> None:
        """Draw the board of each workbook that has stayed locked."""
        for book in filter(self._is_light, self._locked_at):
            with suppress(Exception):
                self._draw_at_once(book)

    def _is_light(self, book: str) -> bool:
        """Whether it is running, is quick to draw, and has no cell functions to keep up."""
        is_running = book in self._calculates_at and book in self._moved
        return is_running and book in self._in_sight and book not in self._with_functions

    def write(self, book: str, writes: list[list[Any]], is_move: bool) -> str | None:
        """Make each `set_values` in order. Returns the sheet that refused, if one did."""
        at_once = is_move and book in self._in_sight and book not in self._calculates_at
        # The counters that follow the board are one column wide, and need not hold it up.
        last_wide = max((n for n, (_, box, _) in enumerate(writes) if box[3] > 1), default=None)
        with self._same_heights(book):
            for number, (sheet, box, rows) in enumerate(writes):
                try:
                    self.set_values(book, sheet, box, rows)
                except Exception:
                    return str(sheet)
                if at_once and number == last_wide:
                    self._draw_at_once(book)
        if is_move:
            self._moved.add(book)
            self._calculate(book)
        elif book in self._stale:  # "Stopped" shows before the cell functions catch up
            self._moved.add(book)
        return None

    @contextmanager
    def _same_heights(self, book: str) -> Iterator[None]:
        """LibreOffice would measure each row that is written, even if its height is fixed."""
        call(self.documents[book], "setPropertyValue", "IsAdjustHeightEnabled", False)
        try:
            yield
        finally:
            call(self.documents[book], "setPropertyValue", "IsAdjustHeightEnabled", True)

    def playing(self, book: str, runs: bool) -> None:
        """During Run, slow cell functions skip frames. They catch up after it."""
        self._calculates_at.pop(book, None)
        if runs:
            self._calculates_at[book] = 0
        elif book in self._stale or self._gained_functions(book):
            self._stale.discard(book)
            self.documents[book].calculateAll()

    def waits_for_typing(self, book: str) -> bool:
        """Whether Run must pause while the user edits a cell.

        A frame can end the edit, and a recalculation would enter half of the text.
        """
        return book in self._calculates_at and self.offers(book, WHILE_TYPING)

    def _recalculates(self, book: str) -> bool:
        document = self.documents[book]
        return book in self._with_functions or not call(document, "isAutomaticCalculationEnabled")

    def _show(self, book: str) -> None:
        """Draw a move, and only then look for new cell functions, since that is slow."""
        # LibreOffice would wait for a quiet moment to draw, which Run never gives it.
        began, view = time.monotonic(), self.view(book)
        if window := _window(view):
            call(window, "invalidateRect", CORNER, UPDATE | NOERASE)
        quick = window and time.monotonic() - began < QUICK_SECONDS
        self._in_sight.pop(book, None)
        if quick and book in self._ends:
            sheet, row, col = self._ends[book]
            split = call(view, "getSplitHorizontal"), call(view, "getSplitVertical")
            corner = far_corner(self._cells(book, sheet, [row, col, 1, 1]))
            self._in_sight[book] = _largest_pane(view, split), _up_to(*corner)
        waits = book in self._calculates_at and time.monotonic() < self._searches_at.get(book, 0)
        if not waits and self._gained_functions(book):
            self._calculate(book)

    def _draw_at_once(self, book: str) -> None:
        """Draw the board alone. After a hold, LibreOffice is slow to start on it."""
        pane, board = self._in_sight[book]
        call(pane, "invalidateRect", board, UPDATE | NOERASE)

    def _gained_functions(self, book: str) -> bool:
        had = book in self._with_functions
        self._with_functions.discard(book)
        if any(self._has_functions(book, sheet) for sheet in self.sheets(book)):
            self._with_functions.add(book)
        self._searches_at[book] = time.monotonic() + SEARCH_SECONDS
        return book in self._with_functions and not had

    def _has_functions(self, book: str, sheet: str) -> bool:
        self._cells(book, sheet, [0, 0, 1, 1])  # which forgets a sheet that has gone
        formulas = call(self._sheet(book, sheet), "queryContentCells", FORMULA)
        return bool(call(formulas, "getCount") and call(formulas, "findFirst", self._search(book)))

    def _calculate(self, book: str) -> None:
        """Of a block of equal formulas, LibreOffice takes only the top row for volatile."""
        document, now = self.documents[book], time.monotonic()
        if not self._recalculates(book):
            return
        if book in self._calculates_at:
            call(self.toolkit, "reschedule")  # for any key that was pressed during this frame
        if now < self._calculates_at.get(book, 0) or self.waits_for_typing(book):
            self._stale.add(book)
        elif book not in self._with_functions:
            call(document, "calculate")
        else:
            self._stale.discard(book)
            call(document, "calculateAll")
            if book in self._calculates_at and (seconds := time.monotonic() - now) > QUICK_SECONDS:
                self._calculates_at[book] = now + PAUSES * seconds

    @lru_cache(maxsize=16)  # noqa: B019
    def _search(self, book: str) -> Any:
        search = self._sheets(book).getByIndex(0).createSearchDescriptor()
        search.SearchString, search.SearchRegularExpression = CELL_FUNCTIONS, True
        return search
