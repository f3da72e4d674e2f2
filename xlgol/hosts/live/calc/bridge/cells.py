"""Requests about names and cells. A `box` is a top, a left, rows and columns, counted from 0."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Any

from com.sun.star.container import NoSuchElementException

from .documents import Documents
from .leakless import call, place


class Cells(Documents):
    # UNO inspects each new object with dozens of calls, so objects are cached.
    @lru_cache(maxsize=16)  # noqa: B019
    def _sheets(self, book: str) -> Any:
        return self.documents[book].getSheets()

    @lru_cache(maxsize=16)  # noqa: B019
    def _names(self, book: str) -> Any:
        return self.documents[book].getPropertyValue("NamedRanges")

    @lru_cache(maxsize=256)  # noqa: B019
    def _name(self, book: str, name: str) -> Any:
        """`Sheet!Name` is a sheet's own name, and `Name` only the workbook's."""
        sheet, _, name = name.rpartition("!")
        if not sheet:
            return self._names(book).getByName(name)
        sheet = sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet
        return self._sheets(book).getByName(sheet).NamedRanges.getByName(name)

    def _sheet(self, book: str, sheet: str) -> Any:
        """Not cached: once cells are deleted from it, a kept sheet stands for only a part."""
        return call(self._sheets(book), "getByName", sheet)

    @lru_cache(maxsize=64)  # noqa: B019
    def _block(self, book: str, sheet: str, corners: tuple[int, ...]) -> Any:
        return call(self._sheet(book, sheet), "getCellRangeByPosition", *corners)

    @lru_cache(maxsize=64)  # noqa: B019
    def _merged_shape(self, book: str, sheet: str, row: int, col: int) -> tuple[int, int]:
        cell = self._cells(book, sheet, [row, col, 1, 1])
        if not cell.getIsMerged():
            return 1, 1
        cursor = self._sheet(book, sheet).createCursorByRange(cell)
        cursor.collapseToMergedArea()
        at = cursor.getRangeAddress()
        return at.EndRow - row + 1, at.EndColumn - col + 1

    def _forget(self) -> None:
        self._merged_shape.cache_clear()
        self._block.cache_clear()

    def _cells(self, book: str, sheet: str, box: list[int]) -> Any:
        """A cached range moves with its cells, and to the next sheet if its own is deleted."""
        top, left, rows, cols = box
        corners = left, top, left + cols - 1, top + rows - 1
        index = self.sheets(book).index(sheet)
        if place(self._block(book, sheet, corners)) != (index, *corners):
            self._forget()
        return self._block(book, sheet, corners)

    def sheets(self, book: str) -> list[str]:
        return list(call(self._sheets(book), "getElementNames"))

    def names(self, book: str) -> list[str]:
        own = [
            "'{}'!{}".format(sheet.Name.replace("'", "''"), name)
            for sheet in self._sheets(book)
            for name in sheet.NamedRanges.getElementNames()
        ]
        return [*self._names(book).getElementNames(), *own]

    def refers_to(self, book: str, name: str) -> str | None:
        """None for a name that was deleted, or never there."""
        with suppress(NoSuchElementException):
            if content := call(self._name(book, name), "getContent"):
                return str(content)
        call(self.documents[book], "getURL")  # raises if it was closed, which empties its names
        return None

    def locate(self, book: str, name: str) -> tuple[str, list[int]]:
        found = self._name(book, name)
        if "#REF!" in found.getContent():  # UNO would answer with cells of the next sheet
            raise ValueError(name)
        self._merged_shape.cache_clear()
        return self._place(book, found.getReferredCells())

    def _place(self, book: str, cells: Any) -> tuple[str, list[int]]:
        sheet, left, top, right, bottom = place(cells)
        return self.sheets(book)[sheet], [top, left, bottom - top + 1, right - left + 1]

    def values(self, book: str, sheet: str, box: list[int]) -> Any:
        return call(self._cells(book, sheet, box), "getDataArray")

    def formulas(self, book: str, sheet: str, box: list[int]) -> Any:
        return call(self._cells(book, sheet, box), "getFormulaArray")

    def read_all(self, book: str, requests: list[list[Any]]) -> list[Any]:
        """The answers to several requests that only read, each a name and its other arguments."""
        return [getattr(self, name)(book, *args) for name, *args in requests]

    def set_values(self, book: str, sheet: str, box: list[int], rows: list[list[Any]]) -> None:
        if box[2:] == [1, 1]:
            # Only what is written gets repainted, so a merged cell is written whole.
            height, width = self._merged_shape(book, sheet, box[0], box[1])
            box = [box[0], box[1], height, width]
            rows = [rows[0] + [""] * (width - 1), *[[""] * width] * (height - 1)]
        call(self._cells(book, sheet, box), "setDataArray", tuple(map(tuple, rows)))

    def set_formula(self, book: str, sheet: str, box: list[int], formula: str) -> None:
        self._cells(book, sheet, box).setFormulaArray(((formula,) * box[3],) * box[2])

    def select(self, book: str, sheet: str, box: list[int]) -> None:
        if view := self.view(book):
            view.select(self._cells(book, sheet, box))

    def selection(self, book: str) -> tuple[str, list[int] | None]:
        """The active sheet, and the selected cells if they are one block."""
        view = self.view(book)
        chosen = call(view, "getSelection")
        if call(chosen, "supportsService", "com.sun.star.sheet.SheetCellRange"):
            return self._place(book, chosen)
        return view.getActiveSheet().getName(), None

    def size(self, book: str, sheet: str, box: list[int], side: str) -> int:
        """The width or height of the first cell, in hundredths of a millimetre."""
        cells = self._cells(book, sheet, box)
        return int(getattr(cells.getColumns() if side == "Width" else cells.getRows(), side))

    def set_size(self, book: str, sheet: str, box: list[int], side: str, size: int) -> None:
        cells = self._cells(book, sheet, box)
        lines = cells.getColumns() if side == "Width" else cells.getRows()
        count = lines.getCount()
        if abs(getattr(cells.Size, side) - size * count) <= count and lines.IsVisible:
            return
        setattr(lines, side, size)
        lines.IsVisible = True
        # Buttons are drawn out of place after a resize, until the zoom changes.
        if view := self.view(book):
            view.ZoomValue += 1
            view.ZoomValue -= 1
