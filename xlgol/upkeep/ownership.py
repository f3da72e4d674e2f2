"""Proving that a sheet in a file holds nothing of the user's, before it is replaced or removed."""

import html
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain

from xlgol import theme
from xlgol.board import names
from xlgol.board.layout import Design, plan_of
from xlgol.board.layout.design import LEFT, NUMBERS_ROW, PANEL_COLUMNS
from xlgol.board.named import NamedCells
from xlgol.board.store import boards
from xlgol.hosts.plan import Formula
from xlgol.hosts.port import Area
from xlgol.ooxml import fills, macros, tabs
from xlgol.ooxml.areas import overlap
from xlgol.ooxml.cell_xml import CellXml
from xlgol.ooxml.markup import MAIN, Element, serialise
from xlgol.ooxml.overlay import areas_of
from xlgol.ooxml.references import formula_text
from xlgol.ooxml.sheet import SheetXml
from xlgol.ooxml.workbook import Name, Workbook
from xlgol.vba import commands

# What released workbooks have on their sheet, and today's has not.
_RELEASED_FILLS = {theme.PAPER, theme.INPUT, theme.LINE, "#E0EDEC"}
_RELEASED_TEXTS = {
    *("Game", "Start", "Move", "Chart", "Command: Step, Run, Stop..."),
    *("Ctrl+Shift+N", "Ctrl+Shift+R", "Ctrl+Shift+X"),
    "Draw with Pen or a double click, or pick a start. Then click Step or Run.",
    "Ask about a cell with =WillLive(row, col): see the Formulas sheet.",
    "Type 1 in a cell to bring it to life; delete it to kill it.",
    "Conway's Game of Life",
    "Try a formula",
    "1. Double-click cells to bring them to life, or click a preset.",
    "2. Click Step for one generation, or Run and then Stop.",
    "1. Type 1 in a cell to bring it to life; delete it to kill it.",
    "2. Step on the add-in's Life tab, or close this file and run: xlgol step FILE",
    "3. Ask about a cell in the box above: =WillLive(row, col). The top left is 1, 1.",
}
_FORMULAS = names.POPULATION, names.CURSOR
# Our labels that are formulas. Their results may be empty, or not stored.
_LABEL = re.compile(r'>"([^"]+)"</f>|"Show the board"\)</f>|"About "&.*&" cells at "&')
_PLAIN_TAGS = {
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "mergeCells"),
    *("phoneticPr", "conditionalFormatting", "dataValidations", "printOptions", "pageMargins"),
    *("pageSetup", "headerFooter", "ignoredErrors", "drawing", "legacyDrawing", "controls"),
    "AlternateContent",
}
_PLAIN_LINKS = {"drawing", "vmlDrawing", "ctrlProp", "printerSettings"}
_OUR_NAME = re.compile(rf"(?i)xlgol_.*|_xlnm\..*|({'|'.join((names.BOARD, *names.PANEL))})(_\d+)?")
_RETIRED_NAME = re.compile(r"xlgol_(History|Mark|Plane)(_\d+)?")
_POINTING_PART = re.compile(r"(?i)(chart|pivotCacheDefinition|drawing|ctrlProp)[^/]*\.[xv]ml$")
_LIBREOFFICE_FOOTERS = re.compile(r'&[A-Z]|&"[^"]*"|&\d+|&K\w{6}|Page|\s')


def users_part(workbook: Workbook, tab: str, cells: NamedCells) -> str:
    """Something of the user's on a sheet with the board or its panel, in words; or nothing.

    What points at the sheet's cells by their addresses counts too.
    """
    sheet = workbook.sheet(tab)
    fields = [area for name in names.PANEL if (area := cells.find(name))]
    others = (each for each in boards(cells.host) if each.number != cells.number)
    found = chain(
        ("another board" for each in others if each.area(names.BOARD).sheet == tab),
        _own_cells(workbook, sheet, cells, fields),
        _own_rules(workbook, sheet, fields),
        _own_objects(workbook, sheet),
        _references(workbook, tab),
    )
    return next(found, "")


def remove_if_spent(workbook: Workbook, tab: str, ours: Collection[Area]) -> None:
    """Remove a replaced hidden sheet, if it holds only labels and what was named `ours`."""
    if tab not in workbook.hidden:
        return
    mention, cells = _mention(tab), dict(_cells(workbook.sheet(tab)))
    left = [name for name in workbook.defined if mention.search(name.formula)]

    def is_ours(at: Area) -> bool:
        if any(overlap(at, area) for area in ours):
            return True
        if at.left == 0:
            return is_ours(replace(at, left=1))
        return at.left == 1 and at in cells and cells[at].is_formula

    is_retired = all(_RETIRED_NAME.fullmatch(name.name) for name in left)
    if is_retired and all(map(is_ours, cells)) and not next(_references(workbook, tab), ""):
        workbook.undefine(left)
        tabs.arrange(workbook, [each for each in workbook.tabs if each != tab])


def _cells(sheet: SheetXml, skipped: Area | None = None) -> Iterator[tuple[Area, CellXml]]:
    """The cells that hold something."""
    for index in sheet.rows:
        row = sheet.row(index)
        if skipped and overlap(skipped, Area(sheet.name, index, skipped.left)):
            span = row.span(skipped)
            del row.columns[span], row.bodies[span]
        for column, body in zip(row.columns, row.bodies, strict=True):
            if (cell := sheet.cell(body)).is_formula or cell.value not in (None, ""):
                yield Area(sheet.name, index, column), cell


def _own_cells(
    workbook: Workbook, sheet: SheetXml, cells: NamedCells, fields: list[Area]
) -> Iterator[str]:
    board, worked_out = cells.area(names.BOARD), [*map(cells.find, _FORMULAS)]
    texts, paints = _our_texts_and_fills(cells)
    # The row and the column that number the cells. In format 2 they touch the board.
    row, col = board.top - 1, board.left - 1
    if board.left == LEFT:
        row, col = NUMBERS_ROW, PANEL_COLUMNS - 1
    for at, cell in _cells(sheet, board):
        above = at.top == row and 0 <= at.left - board.left < board.cols
        beside = at.left == col and 0 <= at.top - board.top < board.rows
        is_number = (above or beside) and at.sheet == board.sheet and isinstance(cell.value, float)
        is_constant = (at in fields or is_number) and not cell.is_formula
        body = sheet.row(at.top).get(at.left) if cell.is_formula else None
        label = _LABEL.search(html.unescape((body or b"").decode()))
        is_label = label and (not label[1] or label[1] in texts)
        if not (at in worked_out or is_label or is_constant or cell.value in texts):
            yield f"your cell {at.address(0, 0)}"
    styles = {int(s) for row in sheet.rows.values() for s in set(re.findall(rb' s="(\d+)"', row))}
    colours = fills.colours(workbook)
    if {colours[style] for style in styles if style in colours} - paints:
        yield "cells that you have coloured"


def _our_texts_and_fills(cells: NamedCells) -> tuple[set[object], set[object]]:
    """Those of any panel of this board."""
    board = cells.area(names.BOARD)
    design = Design(*board.shape, host=board, parts=frozenset({"panel"}), census=board)
    design = replace(design, name=cells.text(names.NAME, ""))
    panels = (plan_of(design, buttons=buttons).sheets[0] for buttons in (False, True))
    entries = [entry for panel in panels for entry in panel.entries]
    contents = (e.content.result if isinstance(e.content, Formula) else e.content for e in entries)
    texts = (content for content in contents if content and isinstance(content, str))
    paints = {entry.style.get("bg_color") for entry in entries}
    return {*texts, *names.PANEL.values(), *_RELEASED_TEXTS}, paints | _RELEASED_FILLS


def _own_rules(workbook: Workbook, sheet: SheetXml, fields: list[Area]) -> Iterator[str]:
    hiding = fills.hiding_conditions(workbook)
    for rule in sheet.shell.iter(MAIN + "cfRule"):
        # Each of the board's colours hides the cell's number, and the message's looks for a sign.
        is_alarm = names.WARNING[0] in (rule.findtext(MAIN + "formula") or "")
        if rule.get("dxfId") not in hiding and not is_alarm:
            yield "a conditional format of yours"
    for rule in sheet.shell.iter(MAIN + "dataValidation"):
        for area in areas_of(sheet, rule.get("sqref", "")):
            if replace(area, rows=1, cols=1) not in fields:
                yield f"your validation of cell {area.address(0, 0)}"


def _own_objects(workbook: Workbook, sheet: SheetXml) -> Iterator[str]:
    package, part = workbook.package, workbook.worksheets[sheet.name]
    tags = {str(child.tag).rpartition("}")[2] for child in sheet.shell} - _PLAIN_TAGS
    footers = "".join(each.text or "" for each in sheet.shell.iterfind(f"{MAIN}headerFooter/*"))
    if tags or _LIBREOFFICE_FOOTERS.sub("", footers):
        yield "links, protection or other settings of yours"
    if {link.kind for link in package.relations(part)} - _PLAIN_LINKS:
        yield "notes, tables or other objects of yours"
    ours = {each.macro for each in commands.BUTTONS}
    buttons = macros.control_macros(workbook, sheet.name)
    controls = map(package.read, macros.legacy_drawings(workbook, sheet.name))
    drawn = sum(each.count(b"<v:shape ") for each in controls)
    if drawn > len(buttons) or set(buttons) - ours:
        yield "a control of yours"
    for drawing in package.related(part, "drawing"):
        # A button's twin in this part is wrapped in AlternateContent.
        anchors = [each for each in package.tree(drawing) if str(each.tag).endswith("Anchor")]
        anchors = [each for each in anchors if macros.name_of(each) not in ours]
        charts = [c for c in package.related(drawing, "chart") if _is_ours(package.tree(c))]
        if len(anchors) > min(len(charts), 1):
            yield "a chart, picture or shape of yours"


def _is_ours(chart: Element) -> bool:
    """Three lines in our colours."""
    colours = {f"#{each.get('val', '').upper()}" for each in chart.iter("{*}srgbClr")}
    return (
        len(chart.findall(".//{*}ser")) == 3
        and theme.DYING in colours
        and bool({theme.ALIVE, theme.GO} & colours)
    )


def _mention(tab: str) -> re.Pattern[str]:
    spelt = "(?:'|'')".join(map(re.escape, tab.split("'")))
    return re.compile(rf"""(?i)(?<![\w.]){spelt}'?[!:]|sheet="{spelt}\"""")


def _references(workbook: Workbook, tab: str) -> Iterator[str]:
    """What refers to the sheet's cells by their addresses, which a new layout would change."""
    mention, package = _mention(tab), workbook.package
    for name in workbook.defined:
        if _is_users(name) and (mention.search(name.formula) or name.scope == tab):
            yield f"cells that your name {name.name} refers to"
    for other in workbook.worksheets:
        sheet = workbook.sheet(other)
        if other != tab and mention.search(
            formula_text(sheet) + html.unescape(serialise(sheet.shell).decode())
        ):
            yield f"cells that sheet {other} refers to"
    drawings = workbook.linked(tab, "drawing")
    own = {chart for drawing in drawings for chart in package.related(drawing, "chart")}
    for part in filter(_POINTING_PART.search, set(package) - own):
        if mention.search(html.unescape(package.read(part).decode(errors="replace"))):
            yield "cells that a chart or a pivot table refers to"


def _is_users(name: Name) -> bool:
    return not _OUR_NAME.fullmatch(name.name) and "lambda(" not in name.formula.casefold()[:20]
