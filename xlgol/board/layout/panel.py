"""The controls around the board: a bar above it that never scrolls away, and a panel beside it.

The bar has what everyone needs: Run, Step, Stop, the starts, the counters and the message.
"""

from dataclasses import replace

from xlgol import theme
from xlgol.board import names
from xlgol.board.layout import cursor, fields, formulas
from xlgol.board.layout.canvas import COLUMN_PIXELS, COLUMNS, LABELS, Canvas
from xlgol.board.layout.design import (
    FROZEN_ROWS,
    LEFT,
    PANEL_COLUMNS,
    STRIP_PIXELS,
    TOP,
    Design,
    Look,
)
from xlgol.board.layout.fields import WRITTEN
from xlgol.hosts.plan import Chart, Columns, Condition, Formula, Rows, SheetPlan
from xlgol.hosts.port import Area
from xlgol.vba import commands

_BAR_ROWS = (44, 20, 14, *[1] * (TOP - FROZEN_ROWS))  # pixels
_STARTS_PIXELS, _RULES_PIXELS, _CURSOR_PIXELS = 408, 504, 720  # where each ends in the bar
_LINES, _MOST_CHART_LINES = 20, 7
_SERIES = {"Alive": (theme.GO, 1.5), "Born": ("#7DD3FC", 0.5), "Died": (theme.DYING, 0.5)}

_SMALL = {"font_size": 8, "font_color": theme.DIM}
_TINY = _SMALL | {"font_size": 7}
_WRAPPED = {"text_wrap": True}
_LABEL = _SMALL | {"bold": True}
_READING = {"font_size": 13, "bold": True, "num_format": "#,##0", "shrink": True}
_MAIN = {"font_size": 10, "bold": True}
_RUN = _MAIN | {"bg_color": theme.GO, "font_color": theme.BAR, "font_size": 11}

_RULES = "A cell survives with 2 or 3 neighbours, is born with 3, and otherwise dies."
_DRAWING = {True: "Double-click to draw.", False: "Type 1 to draw."}
_ASKING = "Type =WillLive(2, 3): is row 2, column 3 alive next?"
_PLAYING = "Play on the add-in's Life tab, or run xlgol play FILE and pick a command."

# A line is a label, and parts that span 7 columns: buttons, one of `fields`, or a caption.
_CONTROLS: tuple[tuple[str, dict[str | tuple[str, ...], int]], ...] = (
    ("Rule", {names.RULE: 3, "Edges ": 2, names.EDGES: 2}),
    ("Speed", {names.SPEED: 2, "Births, deaths ": 3, names.FATES: 2}),
    ("Time", {("Undo", "Redo", "Back", "Rewind"): 7}),
    ("", {("GoTo",): 3, names.TARGET: 4}),
    ("Draw", {("Fill", "Clear", "Invert", "SwitchPen"): 6, names.PEN: 1}),
    ("", {("Rotate", "Flip", "FlipVertical", *(f"Nudge{way}" for way in commands.ARROWS)): 7}),
    ("Pattern", {names.PATTERN: 7}),
    ("", {("Load", "Place", "Open", "SavePattern"): 7}),
    ("", {("CopyRle", "TakeRle", "AddRle"): 7}),
    ("Study", {("Identify", "Objects", "Seek"): 6, names.SEEK: 1}),
    ("Board", {("ShowPanel", "Resize"): 4, names.SIZE: 3}),
    ("View", {tuple(each.name for each in commands.GROUPS["View"]): 6, names.FOLLOW: 1}),
)


def draw(
    sheet: SheetPlan, look: Look, design: Design, census: Area | None, *, buttons: bool
) -> dict[str, Area]:
    """Draw the controls beside cells of this `look`, and return those cells that have names."""
    canvas = Canvas(sheet, look)
    sheet.frozen = (FROZEN_ROWS, PANEL_COLUMNS)
    sheet.rows += [Rows(row, row, pixels * look.scale) for row, pixels in enumerate(_BAR_ROWS)]
    _corner(canvas, design, buttons)
    _strip(canvas, formulas.BoardNames(design.number), buttons)
    if not design.panel_fits_beside:
        _signpost(canvas, design)
    canvas.put(canvas.area(0, LABELS), "Ask", _LABEL)
    sheet.merged.append(asking := canvas.area(0, 0, COLUMNS))
    sheet.fills.append(
        (asking, canvas.style(fields.INPUT | theme.FIELD | {"border_color": theme.DIM}))
    )
    canvas.put(
        canvas.area(1, 0, COLUMNS), _unchecked(_ASKING), _TINY | {"valign": "top", "shrink": True}
    )
    line = _controls(canvas, 2, design, buttons)
    canvas.put(canvas.area(line, LABELS), "About", _LABEL)
    notes = WRITTEN | _SMALL | _WRAPPED | {"valign": "top"}  # so that long ones show their start
    canvas.put(canvas.area(line, 0, COLUMNS, lines=2), "", notes, names.NOTES)
    if census:
        _chart(canvas, line + 2, census, formulas.BoardNames(design.number))
    return canvas.named


def warning_colours(message: Area) -> Condition:
    """Bad news is red."""
    cell, sign = message.address(0, 0), names.WARNING[0]
    style = {"bg_color": theme.ALARM_PAPER, "font_color": theme.ALARM}
    return Condition(message, f'LEFT({cell},1)="{sign}"', style)


def _unchecked(words: str) -> Formula:
    """A label as a formula, in which LibreOffice marks no spelling."""
    return Formula(f'="{words}"', words)


def _corner(canvas: Canvas, design: Design, buttons: bool) -> None:
    canvas.sheet.fills.append((Area(canvas.sheet.name, 0, 0, TOP, LEFT), {"bg_color": theme.BAR}))
    title = {"font_size": 15, "bold": True, "font_color": theme.GO}
    canvas.put(canvas.frozen(0, LABELS), "Life", title)
    if buttons:
        for column, span, row, style in (0, 3, ["Run"], _RUN), (3, 4, ["Step", "Stop"], _MAIN):
            box = span * COLUMN_PIXELS, 32, 6
            canvas.buttons(canvas.frozen(0, column), commands.named(row), box, style)
    else:
        canvas.put(canvas.frozen(0, 0, 3), "Command ", _LABEL | {"align": "right"})
        canvas.setting(canvas.frozen(0, 3, 4), fields.command(design))
    named, right = formulas.BoardNames(design.number), {"align": "right"}
    count = Formula(formulas.population(design.rows * design.cols, named))
    canvas.put(canvas.frozen(1, LABELS, 4), 0, _READING | {"locked": False}, names.GENERATION)
    canvas.put(canvas.frozen(1, 3, 4), count, _READING | right, names.POPULATION)
    canvas.put(canvas.frozen(2, LABELS, 2), names.GENERATION, _TINY)
    roughly = Formula(formulas.roughly(named), "")
    canvas.put(canvas.frozen(2, 1, 4), roughly, _TINY | {"align": "center", "shrink": True})
    canvas.put(canvas.frozen(2, 5, 2), names.POPULATION, _TINY | right)


def _strip(canvas: Canvas, named: formulas.BoardNames, buttons: bool) -> None:
    """The bar above the board."""
    starts, put = canvas.strip(0, 0, _STARTS_PIXELS), canvas.put
    if buttons:
        box = _STARTS_PIXELS - 16, 32, 6
        canvas.buttons(starts, commands.GROUPS["Start"], box, {"font_size": 9, "bold": True})
    else:
        put(starts, _unchecked(_PLAYING), _SMALL)
    message, text = canvas.strip(0, _STARTS_PIXELS, STRIP_PIXELS), commands.MACROS_OFF * buttons
    put(message, text, WRITTEN | _WRAPPED | {"font_color": theme.GO}, names.MESSAGE)
    canvas.sheet.conditions.append(warning_colours(canvas.named[names.MESSAGE]))
    small = _SMALL | {"shrink": True}
    put(
        canvas.strip(1, 0, _RULES_PIXELS),
        _unchecked(f"{_RULES} {_DRAWING[buttons]}"),
        {"font_size": 8, "shrink": True},
    )
    put(canvas.strip(1, _RULES_PIXELS, _CURSOR_PIXELS), cursor.words(named), small, names.CURSOR)
    put(canvas.strip(1, _CURSOR_PIXELS, STRIP_PIXELS), "", WRITTEN | small, names.WINDOW)


def _signpost(canvas: Canvas, design: Design) -> None:
    """On a sheet that lacks the board, a link to it."""
    sheet, bar = canvas.sheet, canvas.strip(0, 0, STRIP_PIXELS)
    sheet.columns.append(Columns(LEFT, LEFT + bar.cols - 1, canvas.look.pixels))
    sheet.fills.append((replace(bar, rows=TOP), {"bg_color": theme.BAR}))
    sheet.headings, sheet.grid_lines, sheet.frozen = False, False, (0, 0)
    words = "Show the board"
    link = Formula(f'=HYPERLINK("#{design.named(names.BOARD)}","{words}")', words)
    style = _MAIN | {"bg_color": theme.ACCENT, "align": "center"}
    canvas.put(Area(sheet.name, TOP + 1, LEFT + 1, 1, 6), link, style)


def _controls(canvas: Canvas, line: int, design: Design, buttons: bool) -> int:
    """Lay out _CONTROLS from this line, and return the next free one.

    Without buttons, a field has its label where they would be.
    """
    settings = {each.name: each for each in fields.fields(design)}
    height = canvas.look.rows_per_line * canvas.look.on_screen
    for label, parts in _CONTROLS:
        setting = next((settings[part] for part in parts if part in settings), None)
        if not (buttons or setting):
            continue
        canvas.put(canvas.area(line, LABELS), label or None, _LABEL)
        column = 0
        for part, span in parts.items():
            area, column = canvas.area(line, column, span), column + span
            if isinstance(part, tuple) and buttons:
                box = span * COLUMN_PIXELS + (2 if column == COLUMNS else 0), height - 4, 2
                canvas.buttons(area, commands.named(part), box, {})
            elif isinstance(part, str) and part in settings:
                canvas.setting(area, settings[part])
            elif setting:
                words = part if isinstance(part, str) else f"{setting.label} "
                canvas.put(area, words, _SMALL | {"align": "right"})
        line += 1
    return line


def _chart(canvas: Canvas, line: int, census: Area, named: formulas.BoardNames) -> None:
    """The chart, and its key, which names only the lines that have data."""
    look, lines = canvas.look, min(_LINES - line, _MOST_CHART_LINES)
    for offset, (words, (colour, _)) in enumerate(_SERIES.items()):
        key = canvas.area(line + offset, LABELS)
        canvas.put(key, words, _LABEL | {"font_color": colour})
        if offset:
            is_empty = f"COUNT(INDEX({named(names.CENSUS)},0,{offset + 2}))=0"
            canvas.sheet.conditions.append(Condition(key, is_empty, {"num_format": ";;;"}))
    size = COLUMNS * COLUMN_PIXELS * look.scale, lines * look.rows_per_line * look.pixels
    series = [(colour, width * look.scale) for colour, width in _SERIES.values()]
    font = {"name": theme.FONT, "size": 7 * look.scale, "color": theme.DIM}
    cell = replace(canvas.area(line, 0), rows=1)
    canvas.sheet.charts.append(Chart(cell, size, census, series, font, theme.BUTTON, theme.PANEL))
