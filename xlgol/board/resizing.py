"""Giving a board another size, where that covers nothing of the user's."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from xlgol import theme
from xlgol.board import names
from xlgol.board.layout import Design, plan_of, recolour_plan, resize_plan
from xlgol.board.layout.design import LEFT, NUMBERS_ROW, PANEL_COLUMNS, ROOM_PIXELS, TOP, Look
from xlgol.board.marks import NUMBERS
from xlgol.board.named import NamedCells
from xlgol.errors import InputError, WorkbookError
from xlgol.hosts.plan import Plan, Rows, SheetPlan
from xlgol.hosts.port import Area, Code, Host
from xlgol.life.cells import MAX_COLS, MAX_ROWS, check_size
from xlgol.ooxml.areas import hull, overlap, remainder

EMPTY = Code(lambda value: 0 if value in (None, "") else None, (None,))
"""Reads only cells that hold nothing."""
_MOST_REFITTED_ROWS = 2000  # each gets a height of its own


def prepare(store: NamedCells, rows: int, cols: int) -> Callable[[], None]:
    """What makes the board `rows` by `cols` from the same top left, and empties the cells left out.

    Raises InputError if it would cover the panel or cells of the user's.
    """
    check_size(rows, cols)
    host, old = store.host, store.area(names.BOARD)
    new = replace(old, rows=rows, cols=cols)
    gained, dropped = remainder(new, old), remainder(old, new)
    refusal = f"The board cannot become {rows} x {cols}."
    if new.top + rows > MAX_ROWS or new.left + cols > MAX_COLS:
        raise InputError(f"{refusal} It would pass the end of the sheet.")
    if gained and store.text(names.BOXES, ""):
        raise InputError(f"{refusal} To add check boxes, insert rows or columns among them.")
    refit = None
    if pixels := int(store.text(names.PIXELS, "") or 0):
        look = Look.of(pixels, old, store.text(names.SCALE, ""))
        plan = resize_plan(old, rows, cols, look, store.number)
        if laid_out := _as_laid_out(store, old, look):
            refit = _refit(store, laid_out, look, new)
            # A running program colours whole columns, and the bar above the board with them.
            bar = [(e.area, e.style) for e in laid_out.entries if e.area.top < NUMBERS_ROW]
            above = replace(new, top=0, rows=NUMBERS_ROW)
            plan.sheets[0].fills += [(above, {"bg_color": theme.BAR})]
            plan.sheets[0].fills += [(area, style) for area, style in bar if area.left >= LEFT]
    else:  # the user's own sheet, whose formats stay
        sheet = SheetPlan(old.sheet, uncoloured=dropped)
        for area in gained:
            sheet.conditions += recolour_plan(area, 0, store.number).sheets[0].conditions
        plan = Plan([sheet], {names.of_board(names.BOARD, store.number): new})
    if cause := "" if refit else obstacle(host, gained) or _under_numbers(host, plan, old):
        mend = "Move that first" if store.has(names.SIZE) else "`xlgol repair BOOK` makes room"
        raise InputError(f"{refusal} {cause} {mend}, or insert rows or columns within the board.")

    def resize() -> None:
        refit() if refit else host.build(plan)
        for area in dropped:
            blank = np.zeros(area.shape, np.uint8)
            host.write_grid(area, NUMBERS, blank, None)
        store.show(names.SIZE, f"{rows}x{cols}")

    return resize


def _front(store: NamedCells, board: Area, look: Look) -> Plan:
    """The plan of a sheet with this board and its panel."""
    design = Design(*board.shape, number=store.number, tab=board.sheet, cell_look=look)
    design = replace(design, parts=frozenset({"board", "panel"}), census=store.find(names.CENSUS))
    return plan_of(design, buttons=not store.has(names.COMMAND))


def _as_laid_out(store: NamedCells, board: Area, look: Look) -> SheetPlan | None:
    """The plan of the board's sheet, if all its named cells are where that has them."""
    plan, cells = _front(store, board, look), NamedCells(store.host)
    is_so = all(cells.find(name) == area for name, area in plan.names.items())
    return plan.sheets[0] if is_so else None


def _refit(store: NamedCells, was: SheetPlan, look: Look, new: Area) -> Callable[[], None] | None:
    """What gives the board cells that fit the window, and lays the panel out to match.

    None if they fit already, or if that would squeeze or cover something of the user's.
    """
    host, old = store.host, store.area(names.BOARD)
    fitting = Look.fitting(*new.shape, look.scale)
    if fitting == look or max(old.rows, new.rows) > _MOST_REFITTED_ROWS:
        return None
    plan = _front(store, new, fitting)
    sheet = plan.sheets[0]
    rows = max(old.rows, new.rows, ROOM_PIXELS[0] // min(look.on_screen, fitting.on_screen))
    cols = max(each.last for each in was.columns + sheet.columns) + 1 - LEFT
    bar, side = Area(old.sheet, 0, LEFT, TOP, cols), Area(old.sheet, TOP, 0, rows, LEFT)
    ours = {(area.top, area.left) for area in [*was.merged, *(e.area for e in was.entries)]}
    filled = [
        (area.top + row, area.left + col)
        for area in (bar, side)
        for row, line in enumerate(host.read(area))
        for col, value in enumerate(line)
        if value not in (None, "")
    ]
    if set(filled) - ours or obstacle(host, remainder(replace(old, rows=rows, cols=cols), old)):
        return None

    def moves(area: Area) -> bool:
        """The frozen corner keeps its contents."""
        return area.top >= TOP or area.left >= LEFT

    settings = (name for name in names.PANEL if name != names.CURSOR and store.find(name))
    values = {name: store.values(name)[0][0] for name in settings if moves(store.area(name))}
    paper = next(each.style for each in sheet.columns if each.first == 0)
    sheet.cleared, sheet.unlisted, sheet.hidden_from = [bar, side, old, new], [side], None
    sheet.rows.append(Rows(TOP, TOP + rows - 1, fitting.pixels))
    corner = [(each.area, each.style) for each in sheet.entries if not moves(each.area)]
    sheet.fills = [(side, paper), *sheet.fills, *corner]
    sheet.entries = [each for each in sheet.entries if moves(each.area)]
    emptied = [replace(e.area, rows=1, cols=1) for e in was.entries if moves(e.area)]

    def refit() -> None:
        for area in emptied:
            host.write(area, [[None]])
        host.build(plan)
        for name, value in (values | {names.PIXELS: fitting.pixels}).items():
            store.show(name, value)

    return refit


def _under_numbers(host: Host, plan: Plan, old: Area) -> str:
    """What the row and column numbers of a resized board would cover, beside the old numbers."""
    marks = [entry.area for sheet in plan.sheets for entry in sheet.entries]
    if not marks:
        return ""
    rows = max(area.top + area.rows for area in marks) - old.top
    cols = max(area.left + area.cols for area in marks) - old.left
    sides = (
        Area(old.sheet, NUMBERS_ROW, old.left, 1, max(cols, 1)),
        Area(old.sheet, old.top, PANEL_COLUMNS - 1, max(rows, 1), 1),
    )
    ruled = hull(old, Area(old.sheet, NUMBERS_ROW, PANEL_COLUMNS - 1))
    for side in sides:
        within = overlap(side, ruled) or side
        for row, line in enumerate(host.read(within)):
            for col, value in enumerate(line):
                if value and not isinstance(value, float):
                    return f"Cell {within.address(row, col)} of sheet {old.sheet} is in use."
    return obstacle(host, [piece for side in sides for piece in remainder(side, ruled)])


def named_areas(host: Host) -> dict[str, Area]:
    """The blocks of cells that have names, ours or the user's. Print areas do not count."""
    areas = {}
    for name in host.names():
        if "_xl" not in name and "Print_" not in name:
            try:
                areas[name] = host.locate(name)
            except WorkbookError:
                continue
    return areas


def obstacle(host: Host, areas: Sequence[Area]) -> str:
    """Why these cells cannot be taken, as a sentence; nothing if they are empty and unnamed."""
    named = named_areas(host) if areas else {}
    for area in areas:
        try:
            host.read_grid(area, EMPTY)
        except InputError as error:
            return str(error).removesuffix(" Unmerge them.").replace(", and lie on the board", "")
        for name, taken in named.items():
            if shared := overlap(area, taken):
                return f"Cell {shared.address(0, 0)} of sheet {area.sheet} has the name {name}."
    return ""
