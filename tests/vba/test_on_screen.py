"""The ready-made workbook in plain LibreOffice, with no player, and a real mouse and keyboard."""

import shutil

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Alignment, NamedStyle

import xlgol
from tests import screen as screens
from tests.office import wait_for
from tests.support import ROOT
from xlgol import theme
from xlgol.board import names
from xlgol.board.store import BoardStore
from xlgol.hosts.live.host import LiveHost
from xlgol.life.cells import place
from xlgol.vba.commands import MACROS_OFF

SHAPE = (40, 80)
PULSAR = place(xlgol.read_pattern("pulsar").cells, SHAPE)


class Visitor:
    """Someone who got the file by mail. The test looks at its cells, and never writes one."""

    def __init__(self, calc, folder, answer="alt+e"):
        """`answer` is the key pressed at the question about macros: it enables them."""
        calc.open_by_hand(shutil.copy(ROOT / "workbook" / "life.xlsm", folder))
        screens.answer(calc, "Security Warning", answer)
        (self.book,) = wait_for(lambda: list(calc.app.books))
        self.screen, self.live = screens.Screen(calc, self.book), BoardStore(LiveHost(self.book))

    @property
    def generation(self):
        return self.live.count(names.GENERATION, "")

    @property
    def message(self):
        return self.live.text(names.MESSAGE)

    def runs_on(self):
        reached = self.generation
        wait_for(lambda: self.generation > reached + 2)

    def hears(self, words):
        wait_for(lambda: words in self.message)


@pytest.fixture
def visitor(desktop, tmp_path):
    (visitor := Visitor(desktop, tmp_path)).hears("Ready.")
    return visitor


def test_the_pulsar_pulses_and_stops_beside_a_block_of_will_live(visitor):
    screen, block = visitor.screen, visitor.book.sheets["Life"].range("M46:O58")

    def follows():
        return np.array_equal(
            block.value, xlgol.evolve(PULSAR, visitor.generation + 1)[13:26, 35:38]
        )

    screen.click("Pulsar")
    screen.wait_to_show(PULSAR)
    screen.go_to("M46:O58")
    screen.type("=WillLive(ROW()-32,COLUMN()+23)", then="alt+Return")
    wait_for(follows)
    screen.click("Run")
    for phase in (1, 2, 0):
        screen.wait_to_show(xlgol.evolve(PULSAR, phase))
    screen.go_to("T46")
    screen.xdotool("type", "--delay", 300, "12345678")
    screen.xdotool("key", "Return")
    assert wait_for(lambda: visitor.book.sheets["Life"]["T46"].value) == 12345678
    visitor.runs_on()
    screen.click("Stop")
    visitor.hears("Stopped.")
    stopped = visitor.generation
    screen.wait_to_show(xlgol.evolve(PULSAR, stopped))
    wait_for(follows)
    for steps in (1, 2, 3):
        screen.click("Step")
        screen.wait_to_show(xlgol.evolve(PULSAR, stopped + steps))
        wait_for(follows)
    assert visitor.generation == stopped + 3


def test_calc_draws_by_itself_again_after_the_fastest_run(desktop, visitor):
    visitor.screen.go_to(visitor.live.area(names.SPEED).address(0, 0))
    visitor.screen.type("max")
    visitor.screen.click("Run")
    wait_for(lambda: visitor.generation > 60)
    visitor.screen.click("Stop")
    visitor.hears("Stopped.")
    wait_for(lambda: not desktop.as_user(visitor.book, "result = doc.hasControllersLocked()"))
    visitor.screen.wait_to_show(visitor.live.read_board())


@pytest.mark.parametrize("style", ["Normal", "Slanted"])
def test_calc_keeps_the_angle_of_the_users_text(desktop, tmp_path, style):
    """A cell is slanted by itself, or is upright in spite of its style."""
    xlgol.new_workbook(path := tmp_path / "life.xlsm")
    workbook, angle = openpyxl.load_workbook(path, keep_vba=True), 45 * (style == "Normal")
    workbook.add_named_style(NamedStyle("Slanted", alignment=Alignment(text_rotation=45 - angle)))
    cell = workbook.create_sheet("Mine")["B2"]
    cell.value, cell.style, cell.alignment = "mine", style, Alignment("left", text_rotation=angle)
    workbook.save(path)
    book = desktop.app.books.open(path)
    try:
        wait_for(lambda: BoardStore(LiveHost(book)).text(names.MESSAGE) == "Ready.")
        found = desktop.as_user(book, "result = doc.Sheets['Mine']['B2'].RotateAngle")
        assert found == 100 * angle
    finally:
        book.close()


def test_the_keys_and_the_form(visitor):
    screen, gun = visitor.screen, xlgol.open_workbook(ROOT / "workbook" / "life.xlsm").cells
    screen.xdotool("key", "ctrl+shift+n")
    screen.wait_to_show(xlgol.evolve(gun))
    screen.xdotool("key", "ctrl+shift+r")
    wait_for(lambda: visitor.generation > 3)
    screen.xdotool("key", "ctrl+shift+x")
    visitor.hears("Stopped.")
    screen.wait_to_show(xlgol.evolve(gun, visitor.generation))

    screen.click("Form")
    buttons = screen.form_buttons()
    screen.click_at(buttons["Pulsar"])
    screen.wait_to_show(PULSAR)
    screen.click_at(buttons["Run"])
    screen.wait_to_show(xlgol.evolve(PULSAR, 2))
    screen.click_at(buttons["Stop"])
    visitor.hears("Stopped.")
    stopped = visitor.generation
    screen.click_at(buttons["Back"])
    wait_for(lambda: visitor.generation == stopped - 1)
    screen.xdotool("key", "Escape")
    wait_for(lambda: not screen.dialog_buttons())


def test_the_pen_draws_with_a_click_or_a_drag_even_during_run(visitor):
    screen, cells = visitor.screen, np.zeros(SHAPE, bool)

    above = visitor.live.area(names.BOARD).top - 1

    def drawn():
        screen.wait_to_show(cells)
        at = wait_for(lambda: (at := visitor.live.host.selection()) and at.top == above and at)
        assert at.shape in ((1, 1), (1, 3))  # one cell of the ruler, whose numbers span three

    screen.click("Reset")
    screen.click("Pen")
    drawn()
    for row, col in (3, 3), (3, 4), (9, 9), (3, 4):
        screen.click_at(screen.cell(row, col))
        cells[row - 1, col - 1] ^= True
        drawn()
    wait_for(lambda: visitor.live.text(names.CURSOR) == "Row 3, column 4: empty (1 neighbour)")

    # Ctrl and two clicks leave a multiple selection of one block, whose Row crashes Calc.
    screen.xdotool("keydown", "ctrl")
    for col in 20, 22, 22, 20:
        screen.click_at(screen.cell(30, col))
    screen.xdotool("keyup", "ctrl")

    screen.click("Run")
    cells[:] = False
    screen.wait_to_show(cells)
    screen.drag((20, 30), (21, 31))
    cells[19:21, 29:31] = True
    drawn()
    visitor.runs_on()
    screen.click("Stop")
    visitor.hears("Stopped.")
    screen.wait_to_show(cells)


def test_a_drag_of_the_pen_is_one_stroke_after_a_print_preview(visitor):
    screen, cells = visitor.screen, np.zeros(SHAPE, bool)
    screen.click("Reset")
    screen.click("Pen")
    wait_for(lambda: visitor.live.text(names.PEN) == "on")
    screen.command("PrintPreview")
    screen.command("ClosePreview")
    screen.wait_to_show(cells)
    screen.drag((20, 30), (21, 31))
    cells[19:21, 29:31] = True
    screen.wait_to_show(cells)
    screen.click("Undo")
    screen.wait_to_show(np.zeros(SHAPE, bool))


def test_with_macros_off_the_sheet_says_how_to_turn_them_on(desktop, tmp_path):
    visitor = Visitor(desktop, tmp_path, answer="Escape")
    assert visitor.message == MACROS_OFF
    alarm = [int(theme.ALARM_PAPER[at : at + 2], 16) for at in (1, 3, 5)]
    wait_for(lambda: (desktop.pixels == alarm).all(axis=2).sum() > 10_000)
