"""The grid that the panel is drawn on, whatever the size of the board's cells beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from xlgol import theme
from xlgol.board.layout.design import LEFT, PANEL_COLUMNS, TOP, Look
from xlgol.board.layout.fields import Field
from xlgol.hosts.plan import Columns, Entry, Formula, PlannedButton, SheetPlan, Style
from xlgol.hosts.port import Area, Value
from xlgol.vba import commands

COLUMNS, COLUMN_PIXELS = 7, 34
LABELS = -1
"""The column to the left of the seven, which holds the name of each group of controls."""

_FIRST = 2
_WIDTHS = (8, 46, *[COLUMN_PIXELS] * COLUMNS, 26)  # the last holds the board's row numbers
_PLAIN = {"bg_color": theme.PANEL, "font_color": theme.CHALK, "valign": "vcenter", "align": "left"}
_GAP = 3


@dataclass
class Canvas:
    """Seven columns, and lines that each span several of the board's thin rows.

    Lines count from 0, at the board's first row. `named` gathers the cells that have names.
    """

    sheet: SheetPlan
    look: Look
    named: dict[str, Area] = field(default_factory=dict)

    def __post_init__(self) -> None:
        assert len(_WIDTHS) == PANEL_COLUMNS
        for col, pixels in enumerate([*_WIDTHS, *[1] * (LEFT - PANEL_COLUMNS)]):
            self.sheet.columns.append(Columns(col, col, pixels * self.look.scale, self.style({})))

    def area(self, line: int, column: int, span: int = 1, lines: int = 1) -> Area:
        rows = self.look.rows_per_line
        return Area(self.sheet.name, TOP + line * rows, _FIRST + column, lines * rows, span)

    def frozen(self, row: int, column: int, span: int = 1) -> Area:
        """Cells of the frozen corner, which never scroll away."""
        return Area(self.sheet.name, row, _FIRST + column, 1, span)

    def strip(self, row: int, left: int, right: int) -> Area:
        """Cells of the frozen rows, between two distances in pixels from the board's left side."""
        first, end = (pixels // self.look.on_screen for pixels in (left, right))
        return Area(self.sheet.name, row, LEFT + first, 1, end - first)

    def style(self, style: Style) -> Style:
        return {**_PLAIN, **style, "font_size": style.get("font_size", 9) * self.look.scale}

    def put(self, area: Area, content: Value | Formula, style: Style, name: str = "") -> None:
        plain = {"bg_color": theme.BAR} if area.top < TOP else {}
        self.sheet.entries.append(Entry(area, content, self.style({**plain, **style})))
        if name:
            self.named[name] = replace(area, rows=1, cols=1)

    def setting(self, area: Area, setting: Field) -> None:
        self.put(area, setting.start, {**setting.style, **theme.FIELD}, setting.name)
        setting.offer(self.sheet, self.named[setting.name])

    def buttons(
        self, area: Area, row: Sequence[commands.Button], box: tuple[int, int, int], style: Style
    ) -> None:
        """Buttons side by side, each as wide as its caption needs, from the area's first cell.

        `box` is the width and height that they share, and how far down it starts, in pixels.
        """
        (width, height, top), scale = box, self.look.scale
        shares, left = [len(each.face) + 2.5 for each in row], 0.0
        for button, share in zip(row, shares, strict=True):
            right = left + width * share / sum(shares)
            size = (round(right) - round(left) - _GAP) * scale, height * scale
            self.sheet.buttons.append(
                planned(button, area, size, (round(left) * scale, top * scale), style, scale)
            )
            left = right


def planned(
    button: commands.Button,
    area: Area,
    size: tuple[int, int],
    offset: tuple[int, int] = (0, 0),
    style: Style = theme.LIT,
    scale: int = 1,
) -> PlannedButton:
    """A button at the area's first cell. One that needs more than the macros starts greyed out."""
    look: dict[str, Any] = {
        "font_size": 8,
        **theme.LIT,
        **style,
        **(theme.UNLIT if button.needs else {}),
    }
    look["font_size"] *= scale
    cell = replace(area, rows=1, cols=1)
    return PlannedButton(cell, offset, size, button.face, button.macro, button.hint, look)
