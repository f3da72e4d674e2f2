"""The request that carries out a plan, as `calc/building.py` describes it."""

from __future__ import annotations

import zlib
from typing import Any

import uno
from com.sun.star.awt import Point, Rectangle, Size
from com.sun.star.lang import Locale
from com.sun.star.sheet.CellFlags import HARDATTR, STYLES
from com.sun.star.sheet.ConditionOperator import BETWEEN, FORMULA
from com.sun.star.sheet.ValidationType import ANY, LIST
from com.sun.star.table import BorderLine2, CellAddress
from com.sun.star.util import URL, CellProtection

from .documents import properties
from .frames import Frames

THIN_LINE = 26


class Layout(Frames):
    def build(self, book: str, plan: dict[str, Any]) -> None:
        """Sheets come before the names that point to them, and names before their formulas."""
        sheets, names = self._sheets(book), self._names(book)
        added = [each for each in plan["sheets"] if not sheets.hasByName(each["name"])]
        for each in added:
            sheets.insertNewByName(each["name"], sheets.getCount())
        self._forget()
        for name, meaning in plan["names"].items():
            if names.hasByName(name):
                names.getByName(name).setContent(meaning)
            else:
                names.addNewByName(name, meaning, CellAddress(), 0)
        for each in plan["sheets"]:
            own = self._sheet(book, each["name"]).NamedRanges  # which would hide the workbook's
            for name in plan["names"].keys() & own.getElementNames():
                own.removeByName(name)
        for each in added:
            self._begin(book, each)
        document = self.documents[book]
        document.lockControllers()  # or each cell's change would be drawn
        try:
            for each in plan["sheets"]:
                self._shape(book, each)
                self._fill(book, each)
                if each["buttons"] or each["charts"] or each["repainted"]:
                    self._draw(book, each)
        finally:
            document.unlockControllers()
        self._forget()

    def uncoloured(self, book: str, sheet: str, box: list[int]) -> bool:
        """Whether some of the cells have conditional formats, and others none."""
        cells = self._cells(book, sheet, box)
        if cells.getPropertyState("ConditionalFormat").value != "AMBIGUOUS_VALUE":
            return False
        alike = cells.getUniqueCellFormatRanges()
        return any(not each.ConditionalFormat.getCount() for each in alike)

    def _begin(self, book: str, plan: dict[str, Any]) -> None:
        sheet, view = self._sheet(book, plan["name"]), self.view(book)
        if plan["row_height"]:
            sheet.getRows().Height = plan["row_height"]
        if view and (any(plan["frozen"]) or not plan["grid_lines"]):
            active = view.getActiveSheet()
            view.setActiveSheet(sheet)
            view.freezeAtPosition(*reversed(plan["frozen"]))
            if not plan["grid_lines"]:  # ShowGrid would take them off every sheet
                url = URL(Complete=".uno:ToggleSheetGrid", Protocol=".uno:", Path="ToggleSheetGrid")
                view.queryDispatch(url, "", 0).dispatch(url, ())
            view.setActiveSheet(active)
        sheet.IsVisible = not plan["hidden"]

    def _shape(self, book: str, plan: dict[str, Any]) -> None:
        name, sheet = plan["name"], self._sheet(book, plan["name"])
        if sheet.isProtected():
            raise PermissionError(f"sheet {name} is protected")
        for box in plan["cleared"]:
            cells = self._cells(book, name, box)
            cells.merge(False)
            cells.clearContents(HARDATTR | STYLES)
        for box in plan["cleared"] + plan["uncoloured"]:
            self._colour(book, self._cells(book, name, box), [])
        for box in plan["unlisted"]:
            rule = (cells := self._cells(book, name, box)).Validation
            rule.Type = ANY
            cells.Validation = rule
        for box in plan["merged"]:
            self._cells(book, name, box).merge(True)
        for first, last, width, look in plan["columns"]:
            box = [0, first, sheet.getRows().getCount(), last - first + 1]
            self.set_size(book, name, [0, first, 1, box[3]], "Width", width)
            self._style(book, self._cells(book, name, box), look)
        for first, last, height in plan["rows"]:
            self.set_size(book, name, [first, 0, last - first + 1, 1], "Height", height)
        if plan["printed"]:
            sheet.setPrintAreas((self._cells(book, name, plan["printed"]).getRangeAddress(),))

    def _fill(self, book: str, plan: dict[str, Any]) -> None:
        name = plan["name"]
        for box, look in plan["fills"]:
            self._style(book, self._cells(book, name, box), look)
        plain = []
        for box, is_formula, content, look in plan["entries"]:
            if look or box[2:] != [1, 1]:
                self._style(book, cells := self._cells(book, name, box), look)
                cells.merge(box[2:] != [1, 1])
            if is_formula:
                self.set_formula(book, name, [*box[:2], 1, 1], content)
            else:
                plain.append((box[1], box[0], content))
        for col, top, run in _columns(plain):
            self._cells(book, name, [top, col, len(run), 1]).setDataArray(tuple(zip(run)))
        for box, tests in plan["conditions"]:
            self._colour(book, self._cells(book, name, box), tests)
        for box, options, only in plan["choices"]:
            cells = self._cells(book, name, box)
            rule = cells.Validation
            rule.Type, rule.ShowErrorMessage = LIST, only
            rule.setFormula1(options)
            cells.Validation = rule

    def _style(self, book: str, target: Any, look: dict[str, Any]) -> None:
        values = dict(look)
        if "Border" in values:
            line = BorderLine2(Color=values.pop("Border"), LineWidth=THIN_LINE)
            values.update({f"{side}Border": line for side in ("Top", "Bottom", "Left", "Right")})
        if "CellProtection" in values:
            values["CellProtection"] = CellProtection(IsLocked=values["CellProtection"])
        if code := values.get("NumberFormat"):
            formats, english = self.documents[book].getNumberFormats(), Locale("en", "US", "")
            key = formats.queryKey(code, english, True)
            values["NumberFormat"] = formats.addNew(code, english) if key < 0 else key
        if values:
            target.setPropertyValues(*zip(*sorted(values.items())))  # noqa: B905

    def _colour(self, book: str, cells: Any, tests: list[Any]) -> None:
        """A condition's look is a named style, which is made when first needed."""
        document, at = self.documents[book], cells.getRangeAddress()
        styles = document.getStyleFamilies().getByName("CellStyles")
        entries = cells.ConditionalFormat
        entries.clear()
        for formulas, look in tests:
            name = f"xlgol {zlib.crc32(repr(look).encode()):08x}"
            if not styles.hasByName(name):
                styles.insertByName(name, document.createInstance("com.sun.star.style.CellStyle"))
                self._style(book, styles.getByName(name), look)
            condition = properties(
                Operator=FORMULA if len(formulas) == 1 else BETWEEN,
                SourcePosition=CellAddress(at.Sheet, at.StartColumn, at.StartRow),
                StyleName=name,
                **{f"Formula{number}": text for number, text in enumerate(formulas, 1)},
            )
            entries.addNew(condition)
        cells.ConditionalFormat = entries

    def _draw(self, book: str, plan: dict[str, Any]) -> None:
        """Put each button and chart in its place. Those that the sheet lacks are made first."""
        sheet = self._sheet(book, plan["name"])
        known = {shape.Name: shape for shape in sheet.getDrawPage()}
        for name in known.keys() & plan["repainted"].keys():
            shape, look = known[name], plan["repainted"][name]
            if shape.FillColor != look["FillColor"]:
                shape.FillColor = look["FillColor"]
                shape.createTextCursorByRange(shape).CharColor = look["CharColor"]
        for kind, make in ("buttons", self._button), ("charts", self._chart):
            for name, box, offset, size, *rest in plan[kind]:
                shape = known[name] if name in known else make(book, sheet, name, *rest)
                shape.Name, cell = name, self._cells(book, plan["name"], box)
                shape.Anchor = sheet
                shape.setSize(Size(*size))
                shape.Anchor = cell.getCellByPosition(0, 0)
                shape.setPosition(Point(cell.Position.X + offset[0], cell.Position.Y + offset[1]))

    def _button(self, book: str, sheet: Any, macro: str, caption: str, look: dict[str, Any]) -> Any:
        shape = self.documents[book].createInstance("com.sun.star.drawing.RectangleShape")
        sheet.getDrawPage().add(shape)
        shape.String, shape.CornerRadius, shape.LineStyle = caption, 100, 0  # no line
        self._style(book, shape, look)
        click = properties(EventType="Script", Script=self._address(book, macro))
        arguments = "OnClick", uno.Any("[]com.sun.star.beans.PropertyValue", click)
        uno.invoke(shape.Events, "replaceByName", arguments)
        return shape

    def _chart(self, book: str, sheet: Any, _: str, data: Any, colours: list[int]) -> Any:
        (source, (top, left, rows, cols)), (paper, grid, ink, *lines) = data, colours
        cells = self._cells(book, source, [top - 1, left, rows + 1, cols]).getRangeAddress()
        charts, key = sheet.getCharts(), uno.generateUuid().value.hex()
        charts.addNewByName(key, Rectangle(0, 0, 6000, 2500), (cells,), True, True)
        chart = charts.getByName(key).getEmbeddedObject()
        chart.setDiagram(chart.createInstance("com.sun.star.chart.LineDiagram"))
        diagram, chart.HasLegend, chart.Area.FillColor = chart.getDiagram(), False, paper
        diagram.SymbolType, diagram.Wall.FillStyle = -3, 0  # none, and none
        diagram.YMainGrid.LineColor = grid
        for axis in diagram.XAxis, diagram.YAxis:
            axis.CharColor, axis.CharHeight, axis.LineColor, axis.Marks = ink, 7, grid, 0
        kind = chart.getFirstDiagram().getCoordinateSystems()[0].getChartTypes()[0]
        for series, colour in zip(kind.getDataSeries(), lines):  # noqa: B905
            series.Color, series.LineWidth = colour, 30
        return sheet.getDrawPage().getByIndex(sheet.getDrawPage().getCount() - 1)


def _columns(cells: list[Any]) -> list[Any]:
    """Cells (column, row, content), joined into runs (column, top, contents) down the sheet."""
    runs: list[Any] = []
    for col, row, content in sorted(cells, key=lambda cell: cell[:2]):
        if runs and runs[-1][0] == col and runs[-1][1] + len(runs[-1][2]) == row:
            runs[-1][2].append(content)
        else:
            runs.append((col, row, [content]))
    return runs
