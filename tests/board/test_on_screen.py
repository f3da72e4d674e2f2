"""What the game's sheet looks like in LibreOffice."""

import shutil

import pytest

import xlgol
from tests import screen as screens
from tests.office import wait_for
from tests.support import ROOT
from xlgol import theme
from xlgol.board import names
from xlgol.upkeep.repair import repair
from xlgol.vba import commands

pytestmark = pytest.mark.slow

_LIT = f"""
lit = [s.Name for s in sheet.DrawPage if getattr(s, "FillColor", 0) != 0x{theme.PANEL[1:]}]
result = [name for name in lit if name.startswith("Life")]
"""


def opened(calc, path):
    book = calc.app.books.open(path)
    return book, screens.Screen(calc, book), xlgol.open_workbook(book)


def test_the_board_has_most_of_the_window_and_only_working_buttons_are_lit(desktop, tmp_path):
    xlgol.new_workbook(path := tmp_path / "a.xlsm", "pulsar", size=(40, 80))
    book, screen, game = opened(desktop, path)
    screen.wait_to_show(game.cells)
    assert (screen.cell(1, 80)[0] - screen.cell(1, 1)[0]) * 80 / 79 >= 0.7 * screens.SIZE[0]

    def lights(*needs):
        wanted = {each.macro for each in commands.BUTTONS if each.needs in needs}
        wait_for(lambda: set(desktop.as_user(book, _LIT)) == wanted)

    lights("")
    with desktop.serving(book):
        lights("", "Python")
        game.store.write(names.EDGES, [["open"]])
        screen.click("Step")
        lights("", "Python", "open edges")


def test_a_resized_board_is_in_sight_with_its_grid_and_buttons(desktop, tmp_path):
    xlgol.new_workbook(path := tmp_path / "a.xlsm", "pulsar")
    game = xlgol.open_workbook(book := desktop.app.books.open(path))
    game.resize(80, 120)
    screen = screens.Screen(desktop, book)
    screen.wait_to_show(game.cells)
    (left, y), (right, _) = screen.cell(70, 1), screen.cell(70, 120)
    assert (desktop.pixels[y, left:right] != 255).any(axis=1).sum() == 119
    screen.click("Step")
    wait_for(lambda: game.generation == 1)


def test_a_picture_pasted_from_the_gallery_goes_with_reset(desktop, tmp_path):
    gallery = desktop.app.books.open(shutil.copy(ROOT / "workbook/gallery.xlsx", tmp_path))
    xlgol.new_workbook(path := tmp_path / "a.xlsm")
    book, screen, game = opened(desktop, path)
    paste = f"""
source = next(d for d in desktop.Components if d.RuntimeUID == "{gallery.api}")
first = source.Sheets[1].queryContentCells(1)[0].RangeAddress
row, col = first.StartRow, first.StartColumn
source.CurrentController.select(source.Sheets[1][row : row + 2, col : col + 2])
doc.CurrentController.select(sheet["T20"])
doc.CurrentController.insertTransferable(source.CurrentController.getTransferable())
doc.CurrentController.select(sheet["M6"])
"""
    desktop.as_user(book, paste)
    gallery.close()
    wait_for(lambda: screen.coloured().any())
    screen.click("Reset")
    wait_for(lambda: not game.population and not screen.coloured().any())


def test_repair_gives_a_released_workbook_todays_sheet(desktop, tmp_path):
    repair(path := shutil.copy(ROOT / "tests/formats/format-2-7dc6d71.xlsm", tmp_path))
    _, screen, game = opened(desktop, path)
    assert set(screen.buttons) == {each.caption for each in commands.BUTTONS}
    screen.click("Pulsar")
    wait_for(lambda: game.population == 48)
