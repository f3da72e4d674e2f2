"""What a new board is to hold, and how large its cells are drawn."""

import re
from dataclasses import dataclass
from itertools import count

from xlgol.board import names
from xlgol.board.placing import DEFAULT_SHAPE
from xlgol.hosts.port import Area
from xlgol.life.cells import MAX_COLS, MAX_ROWS
from xlgol.life.grid import Edges
from xlgol.life.rule import LIFE, Rule

PARTS = frozenset({"board", "panel", "census", "exchange", "state"})

LINE_PIXELS = 24
"""The height of a line of the panel, at most."""
FROZEN_ROWS, PANEL_COLUMNS = 3, 10
"""The frozen rows above a board on our own sheet, and the frozen columns to its left."""
TOP, LEFT = FROZEN_ROWS + 2, PANEL_COLUMNS + 2
"""The board's first row and column. Two rows and two columns of one pixel part it from the frozen
ones, which LibreOffice would otherwise paint again with each frame."""
NUMBERS_ROW = FROZEN_ROWS - 1
"""The row of the board's column numbers."""
ROOM_PIXELS = (480, 960)
"""The height and width that a board has on a laptop's screen."""
STRIP_PIXELS = 984
"""The width of the strip above the board, which holds the message."""


@dataclass(frozen=True)
class Look:
    """Cells of `pixels` a side, seen at a zoom of 1 / `scale`. The panel is scaled to match."""

    pixels: int
    scale: int = 1

    @classmethod
    def of(cls, pixels: int, board: Area, scale: str = "") -> "Look":
        """The look of a board that is laid out already. `scale` is the text of its cell SCALE.

        A board of format 1 has no such cell, but its size tells how far it is zoomed out.
        """
        if scale.isdecimal() and 0 < int(scale) <= pixels:
            return cls(pixels, int(scale))
        look = cls.fitting(board.rows, board.cols)
        return look if look.pixels == pixels else cls(pixels)

    @classmethod
    def fitting(cls, rows: int, cols: int, scale: int = 0) -> "Look":
        """The largest cells at which a board fits a screen, or else the smallest.

        Unless a `scale` is given, the smallest are zoomed out, so that they can be zoomed in.
        """
        room = min(ROOM_PIXELS[0] / rows, ROOM_PIXELS[1] / cols)
        side = next((side for side in _SIDES if side <= room), 1)
        scale = scale or (4 // side if side < 3 else 1)
        return cls(side * scale, scale)

    @property
    def on_screen(self) -> int:
        return self.pixels // self.scale

    @property
    def rows_per_line(self) -> int:
        return LINE_PIXELS // self.on_screen


# A few rows of each make a line of the panel.
_SIDES = (24, 12, 11, 10, 8, 7, 6, 5, 4, 3, 2, 1)


@dataclass(frozen=True)
class Design:
    """A board of `rows` by `cols`: on a new sheet, or at `host` on a user's own sheet.

    `taken` holds the names of the workbook's sheets, and `number` says which of its boards this
    is. With fewer than all `parts`, the rest are taken to be there already.
    """

    rows: int = DEFAULT_SHAPE[0]
    cols: int = DEFAULT_SHAPE[1]
    rule: Rule = LIFE
    edges: Edges = "dead"
    taken: frozenset[str] = frozenset()
    host: Area | None = None
    number: int = 1
    name: str = ""
    cell_look: Look | None = None  # in place of the one that fits
    parts: frozenset[str] = PARTS
    census: Area | None = None  # where the chart's data is, if that is not among `parts`
    tab: str = ""  # the name of the board's sheet, in place of Life
    first: int = 1  # the number of the board that brings what all boards share
    row: Area | None = None  # an embedded board has this row of `board_table`, and no panel
    hidden_sheet: str = ""  # another board's, if this one shares it
    has_rle: bool = False  # whether there is a place to paste patterns already

    @property
    def look(self) -> Look:
        return self.cell_look or Look.fitting(self.rows, self.cols)

    @property
    def panel_fits_beside(self) -> bool:
        """Whether the board and the panel share a new sheet."""
        fits = TOP + self.rows <= MAX_ROWS and LEFT + self.cols <= MAX_COLS
        return fits and self.host is None and {"board", "panel"} <= self.parts

    def named(self, name: str) -> str:
        """One of `names`, as this board has it."""
        return names.of_board(name, self.number)

    @property
    def is_first(self) -> bool:
        return self.number == self.first

    @property
    def panel_sheet(self) -> str:
        """The name of the panel's sheet, where it has one to itself."""
        if words := " ".join(re.sub(r"[^\w-]", " ", self.name)[:18].split()):
            return self._free(f"{words} controls", 1)
        return self.sheet_name("Life" if self.host else "Controls")

    def free_name(self, wanted: str) -> str:
        """`wanted`, numbered if the workbook has a sheet of that name."""
        return self._free(wanted, 1)

    def sheet_name(self, wanted: str) -> str:
        """`wanted`, numbered for a later board, or if the workbook has a sheet of that name."""
        return self._free(wanted, 1 if self.is_first else self.number)

    def _free(self, wanted: str, start: int) -> str:
        if self.tab and wanted == "Life":
            return self.tab
        taken = {name.casefold() for name in self.taken}
        candidates = (wanted if n == 1 else f"{wanted} {n}" for n in count(start))
        return next(name for name in candidates if name.casefold() not in taken)
