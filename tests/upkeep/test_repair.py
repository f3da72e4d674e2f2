"""Repair and resize keep the game, and everything of the user's."""

import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import PatternFill
from openpyxl.workbook.defined_name import DefinedName
from pyopenvba import ExcelFile

from tests.ooxml.books import parts
from tests.support import ROOT
from tests.upkeep.test_formats import test_a_game_with_its_history as check_history
from tests.user import FileUser
from tests.validator import problems
from xlgol import add_board, new_workbook, open_workbook
from xlgol.board import layout, names
from xlgol.board.store import BoardStore
from xlgol.errors import InputError, WorkbookError
from xlgol.hosts.file.host import FileHost
from xlgol.hosts.port import Area
from xlgol.ooxml import macros
from xlgol.reports.attach import attach
from xlgol.upkeep import rebuild
from xlgol.upkeep.repair import repair
from xlgol.vba import commands, trust

SAVED = ROOT / "tests" / "formats"
HELLO = "Sub Hello()\r\nEnd Sub\r\n"
ALL_BUTTONS = sorted(button.macro for button in commands.BUTTONS)


def copy_of(name, folder):
    return shutil.copyfile(SAVED / name, folder / name)


def buttons_of(path):
    return sorted(macros.button_macros(FileHost.open(path).workbook, "Life"))


def edited(path, edit):
    edit(FileUser(host := FileHost.open(path)))
    host.save()
    return host


@pytest.fixture
def glider(tmp_path):
    new_workbook(path := tmp_path / "life.xlsx", "glider", size=(20, 30), rule="HighLife")
    game = open_workbook(path)
    game.step(3)
    game.save()
    return path


@pytest.mark.parametrize("name", sorted(path.name for path in SAVED.glob("format-1*")))
def test_format_1_comes_through_whole(name, tmp_path):
    path = copy_of(name, tmp_path)
    before, tabs = problems(path), FileHost.open(path).sheets()
    assert "laid out afresh" in " ".join(repair(path))
    check_history(path)
    host, game = FileHost.open(path), open_workbook(path)
    assert game.store.version == names.FORMAT_VERSION
    assert host.sheets()[: len(tabs) - 1] == tabs[:-1]
    assert host.has("WillLive") == (path.suffix == ".xlsx")
    assert set(problems(path)) <= set(before)
    game.edges = "open"
    game.step(500)
    if path.suffix == ".xlsm":
        assert trust.code_of(path) != trust.code_of(SAVED / name)
        assert trust.has_only_our_macros(path)
        assert buttons_of(path) == ALL_BUTTONS
    mended = path.read_bytes()
    assert repair(path) == []
    assert path.read_bytes() == mended


OWN_WORK = {
    "your cell BT3": lambda book: book["Life"].cell(3, 72, "=WillLive(2,3)"),
    "notes, tables": lambda book: setattr(book["Life"]["B2"], "comment", Comment("hm", "Ann")),
    "coloured": lambda book: setattr(book["Life"]["B2"], "fill", PatternFill("solid", "FF0000")),
    "conditional format": lambda book: book["Life"].conditional_formatting.add(
        "A1:B2", CellIsRule("equal", ["1"], fill=PatternFill(bgColor="FF0000"))
    ),
    "sheet Mine refers": lambda book: book.create_sheet("Mine").cell(1, 1, "=SUM(Life!A1:C3)"),
    "name Top refers": lambda book: book.defined_names.add(
        DefinedName("Top", attr_text="Life!$A$1")
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("work", OWN_WORK)
def test_a_sheet_with_the_users_work_keeps_its_layout(work, tmp_path):
    book = openpyxl.load_workbook(path := copy_of("format-1.xlsx", tmp_path))
    OWN_WORK[work](book)
    book.save(path)
    before = FileUser(FileHost.open(path)).cells()
    assert work in repair(path)[0]
    after = FileUser(host := FileHost.open(path)).cells()
    assert all(after.get(at) == value for at, value in before.items() if at[0] == "Life")
    assert host.locate(names.BOARD) == Area("Life", 0, 0, 40, 60)
    assert host.locate(names.SIZE).sheet == "Life"
    rules = [
        rule
        for each in openpyxl.load_workbook(path)["Life"].conditional_formatting
        for rule in each.rules
    ]
    ours = layout.recolour_plan(host.locate(names.BOARD), 12).sheets[0].conditions
    assert len(rules) == len(ours) + (work == "conditional format")
    check_history(path)


@pytest.mark.slow
def test_an_older_layout_that_stays_gains_the_new_buttons(tmp_path):
    edited(
        path := copy_of("format-1.xlsm", tmp_path), lambda user: user.type("Life", 2, 72, "mine")
    )
    repair(path)
    assert set(buttons_of(path)) >= set(ALL_BUTTONS)
    assert problems(path) == []
    assert repair(path) == []


@pytest.mark.parametrize("place", [None, (40, 9), (2, 60)], ids=["none", "below", "right"])
def test_todays_sheet_is_laid_out_afresh_unless_a_number_is_the_users(glider, place):
    edited(glider, lambda user: place and user.type("Life", *place, 42))
    edited(glider, lambda user: user.delete_sheet("Census"))
    assert ("laid out afresh" in repair(glider)[0]) == (place is None)
    assert not place or FileUser(FileHost.open(glider)).cells()["Life", *place] == 42
    assert open_workbook(glider).generation == 3


def test_a_sheet_with_a_second_board_keeps_its_layout_even_if_that_is_empty(tmp_path):
    book = openpyxl.load_workbook(path := copy_of("plane-2.xlsx", tmp_path))
    add_board(book["Life"], at="M45", size=(6, 6), name="Small")
    book.save(path)
    assert "holds another board" in repair(path)[0]
    assert FileHost.open(path).locate(names.BOARD) == Area("Life", 3, 10, 40, 60)


@pytest.mark.parametrize("module", ["Mine", "Sheet2"])
def test_the_users_own_modules_stay_beside_the_new_macros(module, tmp_path):
    with ExcelFile(path := copy_of("format-1.xlsm", tmp_path)) as file:
        (file.vba_project().add_module if module == "Mine" else file.set_module)(module, HELLO)
        file.save()
    assert repair(path)[-1] == "The macros are up to date."
    new_workbook(fresh := tmp_path / "fresh.xlsm")
    assert trust.code_of(path) == trust.code_of(fresh) | {module: (HELLO.splitlines(), b"")}
    assert macros.code_name(FileHost.open(path).workbook, "Census") == "Sheet2"
    with ExcelFile(path) as ours, ExcelFile(fresh) as theirs:
        assert [c.name for c in ours.forms()[0].controls] == [
            c.name for c in theirs.forms()[0].controls
        ]
        assert ours.validate() == []


def test_macros_that_the_user_has_edited_stay_as_they_are(tmp_path):
    with ExcelFile(path := copy_of("format-1.xlsm", tmp_path)) as file:
        file.set_module("ThisWorkbook", HELLO)
        file.save()
    before = parts(path)["xl/vbaProject.bin"]
    repair(path)
    assert repair(path) == [
        "The macros stay as they are, since its module ThisWorkbook holds code of yours."
    ]
    assert parts(path)["xl/vbaProject.bin"] == before
    check_history(path)


def test_a_new_hidden_sheet_has_the_rules_results(glider):
    edited(glider, lambda user: user.delete_sheet("xlgol"))
    repair(glider)
    host = FileHost.open(glider)
    assert host.read(host.locate(names.BIRTH)) in ([["36"]], [[None]])


@pytest.mark.parametrize("edges", ["dead", "open"])
def test_a_deleted_board_comes_back_from_the_history(glider, edges):
    game = open_workbook(glider)
    game.edges = edges
    game.step(8)
    game.save()
    cells = game.cells
    edited(glider, lambda user: user.delete_sheet("Life"))
    assert "as last played" in repair(glider)[0]
    game = open_workbook(glider)
    assert (game.generation, str(game.rule), game.edges) == (11, "B36/S23", edges)
    assert np.array_equal(game.cells, cells)
    game.rewind()
    assert game.generation == 0


@pytest.mark.parametrize("edit", ["insert", "delete"])
def test_the_history_outlives_an_edit_of_the_hidden_sheet(glider, edit):
    edited(glider, lambda user: getattr(user, edit)("xlgol", 0, 300))
    assert "keeps its history" in repair(glider)[0]
    game = open_workbook(glider)
    game.rewind()
    assert game.generation == 0


@pytest.mark.parametrize("lost", ["Census", "RLE"])
def test_no_write_goes_through_a_broken_name(glider, lost):
    def replace_sheet(user):
        user.delete_sheet(lost)
        user.add_sheet(lost)
        user.host.write(Area(lost, 0, 0, 300, 4), [[7.0] * 4] * 300)

    edited(glider, replace_sheet)
    for _ in range(2):
        game = open_workbook(glider)
        game.step()
        game.save()
        assert FileHost.open(glider).read(Area(lost, 0, 0, 300, 4)) == [[7.0] * 4] * 300
        repair(glider)
    assert f"{lost} 2" in FileHost.open(glider).sheets()


def test_a_copy_is_not_written_to_while_the_original_is_there(glider):
    def copy_and_cut(user):
        user.copy_sheet("Life", "Backup")
        user.delete("Life", 0, 0)

    host = edited(glider, copy_and_cut)
    before = dict(host.workbook.sheet("Backup").rows)
    rebuild.restore(host)
    assert host.locate(names.GENERATION).sheet == "Life"
    assert host.workbook.sheet("Backup").rows == before


def test_one_board_outlives_the_one_that_held_what_they_share(glider):
    attach(glider, name="Second")
    edited(glider, lambda user: [user.delete_sheet(tab) for tab in ("Life", "xlgol")])
    repair(glider)
    assert FileHost.open(glider).locate(names.MAILBOX)
    assert open_workbook(glider).name == "Second"


def test_a_workbook_without_a_game_or_of_a_later_format_is_refused(glider, tmp_path):
    openpyxl.Workbook().save(own := tmp_path / "own.xlsx")
    with pytest.raises(WorkbookError, match="no Life board"):
        repair(own)
    edited(glider, lambda user: user.host.write(user.host.locate(names.FORMAT), [[99]]))
    with pytest.raises(WorkbookError, match="newer xlgol"):
        repair(glider)


@pytest.mark.parametrize("shape", [(50, 70), (15, 20), (15, 70)])
def test_a_resize_keeps_the_panel_and_the_users_cells(glider, shape):
    host = edited(glider, lambda user: user.type("Life", 60, 12, "mine"))
    board, game = host.locate(names.BOARD), open_workbook(glider)
    game.resize(*shape)
    game.save()
    before, after = FileUser(host).cells(), FileUser(FileHost.open(glider)).cells()
    assert after["Life", 60, 12] == "mine"
    words = ({v for v in cells.values() if isinstance(v, str)} for cells in (before, after))
    assert {"Rule", "B3/S23", "glider"} <= set.intersection(*words)
    assert BoardStore(FileHost.open(glider)).text(names.SIZE) == "{}x{}".format(*shape)
    assert (
        sum(
            v == 1
            for at, v in after.items()
            if at[0] == "Life" and at[1] >= board.top and at[2] >= board.left
        )
        == 5
    )
    assert open_workbook(glider).cells.shape == shape
    assert problems(glider) == []


@pytest.mark.parametrize("place", [(30, 12), (5, 45), (30, 9)], ids=["below", "right", "ruler"])
def test_a_resize_over_the_users_cell_is_refused(glider, place):
    edited(glider, lambda user: user.type("Life", *place, 42))
    game, before = open_workbook(glider), parts(glider)["xl/worksheets/sheet1.xml"]
    with pytest.raises(InputError, match=f"Cell {Area('', *place).address(0, 0)} of sheet Life"):
        game.resize(40, 40)
    game.save()
    assert parts(glider)["xl/worksheets/sheet1.xml"] == before


def test_a_resize_over_an_older_panel_names_repair(tmp_path):
    with pytest.raises(InputError, match="xlgol repair"):
        open_workbook(copy_of("format-1.xlsx", tmp_path)).resize(40, 80)


@pytest.mark.parametrize("name", ["format-2-libreoffice-alone.xlsm", "format-2-two-boards.xlsx"])
def test_the_sheets_of_format_2_are_known_for_ours(tmp_path, name):
    done = " ".join(repair(shutil.copy(Path(__file__).parents[1] / "formats" / name, tmp_path)))
    assert "laid out afresh" in done
    assert "older layout" not in done
