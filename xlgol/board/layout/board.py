"""The board's cells: square, coloured, and on our own sheet numbered along two sides."""

from collections.abc import Iterator
from dataclasses import replace

from xlgol import theme
from xlgol.board import names
from xlgol.board.layout.colours import conditions, picture_conditions
from xlgol.board.layout.design import LEFT, NUMBERS_ROW, PANEL_COLUMNS, STRIP_PIXELS, TOP, Look
from xlgol.hosts.plan import Columns, Entry, Plan, SheetPlan
from xlgol.hosts.port import Area
from xlgol.life.cells import MAX_COLS, MAX_ROWS
from xlgol.ooxml.areas import remainder

_GRID_FROM_PIXELS = 4
_MOST_STYLED_CELLS = 50_000
_MOST_NUMBERS = 200
_NUMBER_WIDTH, _NUMBER_HEIGHT = 24, 12  # the pixels that a row's or column's number needs
_SPARE_COLUMNS, _SPARE_PIXELS = 40, 68
_LEAST_SHOWN_COLUMNS = 256  # at each paint, LibreOffice searches all that are not hidden
_BAR = {"bg_color": theme.BAR}
_SIDE = {"bg_color": theme.PANEL, "font_color": theme.CHALK}
_CELL: dict[str, object] = {"locked": False, "font_color": theme.INK}


def add(sheet: SheetPlan, board: Area, look: Look, number: int) -> None:
    """Lay the board out on a new sheet.

    The sheet's own grid lines part its cells, as they cost far less to draw than borders.
    Around the board, the columns' colour hides them.
    """
    sheet.row_pixels, sheet.zoom = look.pixels, 100 // look.scale
    sheet.selected = replace(board, rows=1, cols=1)
    sheet.headings = False
    if board.left == LEFT:
        narrow = LEFT + max(board.cols, STRIP_PIXELS // look.on_screen)
        for first, end, pixels in (
            (LEFT + board.cols, narrow, look.pixels),
            (narrow, min(narrow + _SPARE_COLUMNS, MAX_COLS), _SPARE_PIXELS * look.scale),
        ):
            if first < end:
                sheet.columns.append(Columns(first, end - 1, pixels, _SIDE))
        end = min(narrow + _SPARE_COLUMNS, MAX_COLS)
        sheet.fills.append((Area(board.sheet, 0, LEFT, TOP, end - LEFT), _BAR))
        sheet.hidden_from = max(end, _LEAST_SHOWN_COLUMNS)
    _shape(sheet, board, look)
    colour(sheet, board, look.pixels, number)


def recolour_plan(board: Area, pixels: int, number: int = 1, ink: str = theme.ALIVE) -> Plan:
    """Colour the board again: cut cells take their colouring along, and pasted ones bring theirs.

    `pixels` is the side of a cell, or 0 on a user's own sheet, whose other formats stay.
    """
    sheet = SheetPlan(board.sheet)
    (sheet.cleared if pixels else sheet.uncoloured).append(board)
    colour(sheet, board, pixels, number, ink)
    return Plan([sheet])


def resize_plan(old: Area, rows: int, cols: int, look: Look, number: int = 1) -> Plan:
    """Make a board on our own sheet `rows` by `cols`, from the same top left, with the same look.

    Its contents stay as they are.
    """
    board = replace(old, rows=rows, cols=cols)
    sheet = SheetPlan(old.sheet, cleared=[old, board, *_lower_edge(old)])
    if _is_styled(old, look.pixels):
        sheet.fills += [(area, _SIDE) for area in [*remainder(old, board), *_lower_edge(old)]]
    if (old.top, old.left) == (TOP, LEFT):
        sides = [_upper_edge(old), replace(old, left=PANEL_COLUMNS - 1, cols=1)]
        sheet.cleared += sides
        sheet.fills += zip(sides, (_BAR, _SIDE), strict=True)
        corners = (replace(each.area, rows=1, cols=1) for each in _numbers(old, look))
        sheet.entries += [Entry(corner, None) for corner in corners]
    _shape(sheet, board, look)
    colour(sheet, board, look.pixels, number)
    return Plan([sheet], {names.of_board(names.BOARD, number): board})


def add_picture(
    sheet: SheetPlan, picture: Area, states: int, *, ruled: bool = True, ink: str = theme.ALIVE
) -> None:
    """Colour cells that belong to no game, and hold the states of a rule with this many."""
    sheet.conditions += picture_conditions(picture, states, ink)
    if ruled:
        rule_off(sheet, picture)


def rule_off(sheet: SheetPlan, area: Area) -> None:
    """Part tinted cells with white lines, since their tint hides the sheet's grid lines."""
    if area.rows * area.cols <= _MOST_STYLED_CELLS:
        sheet.fills.append((area, {"locked": False, "border": 1, "border_color": "#FFFFFF"}))


def colour(sheet: SheetPlan, board: Area, pixels: int, number: int, ink: str = theme.ALIVE) -> None:
    """Colour the cells by their contents. On a user's sheet, a tint shows where the board ends."""
    # LibreOffice paints a tiny cell oversize, unless its neighbours paint over it.
    dead = None if _has_grid(board, pixels) else "#FFFFFF" if pixels else theme.DEAD
    sheet.conditions += conditions(board, number, dead, ink)
    if _is_styled(board, pixels):
        sheet.fills.append((board, _CELL))


def _has_grid(board: Area, pixels: int) -> bool:
    return Look.of(pixels, board).on_screen >= _GRID_FROM_PIXELS


def _is_styled(board: Area, pixels: int) -> bool:
    """Whether each cell has a style of its own, so that its column can have another."""
    return _has_grid(board, pixels) and board.rows * board.cols <= _MOST_STYLED_CELLS


def _shape(sheet: SheetPlan, board: Area, look: Look) -> None:
    is_bare = _has_grid(board, look.pixels) and not _is_styled(board, look.pixels)
    below = {} if is_bare else _SIDE
    sheet.columns.append(Columns(board.left, board.left + board.cols - 1, look.pixels, below))
    sheet.printed = board
    if is_bare:
        sheet.fills += [(edge, {"bg_color": theme.LINE}) for edge in _lower_edge(board)]
    if (board.top, board.left) == (TOP, LEFT):
        sheet.fills.append((_upper_edge(board), _BAR))
        sheet.entries += _numbers(board, look)


def _upper_edge(board: Area) -> Area:
    """The rows from the column numbers down to the board."""
    return replace(board, top=NUMBERS_ROW, rows=TOP - NUMBERS_ROW)


def _lower_edge(board: Area) -> list[Area]:
    """The row below the board, if the sheet has one. It shows where a white board ends."""
    end = board.top + board.rows
    return [replace(board, top=end, rows=1)] if end < MAX_ROWS else []


def _numbers(board: Area, look: Look) -> Iterator[Entry]:
    """Column numbers above the board, and row numbers in the panel's last column."""
    style = {"font_size": 7 * look.scale, "font_color": theme.DIM, "valign": "vcenter"}
    for number, first, span in _marks(board.cols, -(-_NUMBER_WIDTH // look.on_screen), apart=2):
        area = Area(board.sheet, NUMBERS_ROW, LEFT + first, 1, span)
        yield Entry(area, number, style | _BAR | {"align": _alignment(number, first, span)})
    for number, first, span in _marks(board.rows, -(-_NUMBER_HEIGHT // look.on_screen), apart=1):
        yield Entry(
            Area(board.sheet, TOP + first, PANEL_COLUMNS - 1, span),
            number,
            _SIDE | style | {"align": "right"},
        )


def _marks(length: int, span: int, apart: int) -> Iterator[tuple[int, int, int]]:
    """Round numbers up to `length`, each with the first and the count of the cells it covers.

    A number covers about `span` cells. It is centred on its own where there is room.
    """
    span |= 1
    least = max(1 if span == 1 else span * apart - 1, length / _MOST_NUMBERS)
    step = next(n * 10**power for power in range(8) for n in (1, 5) if n * 10**power >= least)
    free = 0
    for number in range(step, length + 1, step):
        first = number - 1 - span // 2
        if first + span > length:
            first = number - span
        if first >= free:
            yield number, first, span
            free = first + span


def _alignment(number: int, first: int, span: int) -> str:
    return "right" if span > 1 and first + span == number else "center"
