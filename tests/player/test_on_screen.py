"""A workbook under `xlgol play`, with a real mouse and keyboard, judged by its pixels."""

import signal
import time
from contextlib import suppress

import numpy as np
import pytest
from pyopenvba import ExcelFile

import xlgol
from tests import screen as screens
from tests.office import wait_for
from tests.player.table import Table, playing
from tests.support import centred
from tests.vba.support import Alone
from xlgol import theme
from xlgol.board import names
from xlgol.errors import HostError
from xlgol.life.cells import place
from xlgol.player.mailbox import read_counts
from xlgol.vba import commands

PULSAR, EMPTY = centred("pulsar"), np.zeros((40, 60), bool)


@pytest.fixture
def table(desktop, tmp_path):
    xlgol.new_workbook(tmp_path / "life.xlsm", "Gosper glider gun", size=(40, 60))
    with playing(desktop, tmp_path / "life.xlsm") as play:
        yield Table(desktop, play)


def test_every_sheet_button(table, tmp_path):
    screen = table.screen
    assert set(screen.buttons) == {each.caption for each in commands.BUTTONS}
    assert all(x < screens.SIZE[0] - 80 for x, _ in screen.buttons.values())
    acorn = centred("acorn")
    table.live.write(names.TARGET, [[5]])
    for caption, cells in [
        ("Reset", EMPTY),
        ("Glider gun", centred("Gosper glider gun")),
        ("Pulsar", PULSAR),
        ("Step", xlgol.evolve(PULSAR)),
        ("Back", PULSAR),
        ("Acorn", acorn),
        ("Go to", xlgol.evolve(acorn, 5)),
        ("Rewind", acorn),
        ("Flip", place(np.fliplr(xlgol.read_pattern("acorn").cells), (40, 60))),
        ("Load", acorn),
        ("Copy RLE", acorn),
        ("Reset", EMPTY),
        ("Undo", acorn),
        ("Reset", EMPTY),
        ("Take RLE", acorn),
    ]:
        table.click(caption)
        screen.wait_to_show(cells)
    table.click("Rotate")
    assert table.game.cells.any(axis=1).sum() == 6
    table.click("Identify")
    assert "5206" in table.message.replace(",", "")
    screen.select(3, 4)
    table.click("Place")
    assert np.array_equal(table.game.cells[2:5, 3:10], xlgol.read_pattern("acorn").cells)
    screen.select(30, 4)  # a selection would tint the cells
    table.click("RandFill")
    assert 650 < table.game.population < 950
    screen.wait_to_show(table.game.cells)

    (tmp_path / "blinker.rle").write_text("3o!")
    screen.click("Open...")
    screens.answer(table.calc, "^Open$")
    screen.type(str(tmp_path / "blinker.rle"))
    screen.wait_to_show(centred("blinker"))


def test_the_pulsar_pulses_and_stops_beside_a_block_of_will_live(table):
    screen, block = table.screen, table.book.sheets["Life"].range("BJ46:BJ75")

    def follows():
        return np.array_equal(
            block.value[:27], xlgol.evolve(PULSAR, table.game.generation + 1)[13:, 27]
        )

    table.click("Pulsar")
    screen.go_to("BJ46:BJ75")
    screen.type("=WillLive(ROW()-32,28)", then="alt+Return")
    wait_for(follows)
    for generation in range(1, 13):
        table.click("Step")
        assert (table.game.generation, table.message) == (generation, "")
        wait_for(follows)  # the recalculation comes just after the writes
    table.click("Run")
    for phase in (1, 2, 0):
        screen.wait_to_show(xlgol.evolve(PULSAR, phase))
    table.click("Stop")
    screen.wait_to_show(xlgol.evolve(PULSAR, table.game.generation))
    assert table.message.startswith("Stopped.")
    wait_for(follows)


def test_the_window_moves_by_keys_and_the_board_is_resized(table):
    screen, game = table.screen, table.game

    def press(key, **view):
        screen.xdotool("key", f"ctrl+shift+{key}")
        wait_for(lambda: all(getattr(game.view, name) == view[name] for name in view))

    table.click("Zoom out")
    assert "open" in table.message
    table.enter(names.EDGES, "open")
    for key, top, left in ("d", 0, 15), ("s", 10, 15), ("a", 10, 0), ("w", 0, 0):
        press(key, top=top, left=left)
    press("o", zoom=2)
    press("o", zoom=4)
    assert table.live.text(names.WINDOW).startswith("Scale 1:4.")
    screen.double_click(5, 5)
    wait_for(lambda: "zoomed out" in table.message)
    press("i", zoom=2)
    press("f", zoom=1)
    screen.xdotool("key", "ctrl+shift+g")
    wait_for(lambda: game.follow)

    table.enter(names.SIZE, "30 x 50")
    table.click("Resize")
    assert (game.cells.shape, game.population) == ((30, 50), 36)
    table.click("Step")
    screens.Screen(table.calc, table.book, (30, 50)).wait_to_show(game.cells)
    assert game.population == 39


def test_play_runs_the_board_named_and_buttons_reach_the_one_selected(desktop, tmp_path):
    xlgol.new_workbook(path := tmp_path / "two.xlsm", "pulsar")
    book = desktop.app.books.open(path)
    xlgol.add_board(book.sheets["Life"], "blinker", at="K47", size=(3, 9), name="Small")
    book.save()
    book.close()
    with playing(desktop, path, "--run", "--board", "small") as play:
        table = Table(desktop, play)
        small = xlgol.open_workbook(table.book, "Small")
        wait_for(lambda: small.generation > 2)
        table.click("Stop")
        stopped = small.generation
        for address, generations in ("L48", (0, stopped + 1)), ("L10", (1, stopped + 1)):
            table.screen.go_to(address)
            table.click("Step")
            assert (table.game.generation, small.generation) == generations


def test_a_preset_puts_resized_cells_back_exactly(table):
    resize = "sheet.Columns.getByIndex(12).Width = 1500; sheet.Rows.getByIndex(12).Height = 900"
    measure = "size = sheet.getCellRangeByName('Board').Size; result = [size.Width, size.Height]"
    before = table.calc.as_user(table.book, measure)
    table.calc.as_user(table.book, resize)
    table.book.macro("LifePreset2")()
    table.screen.wait_to_show(PULSAR)
    assert table.calc.as_user(table.book, measure) == pytest.approx(before, abs=60)
    table.click("Acorn")
    table.screen.wait_to_show(centred("acorn"))


def test_the_form(table):
    table.screen.click("Form")
    buttons = table.screen.form_buttons()
    for caption, population in [
        ("Glider gun", 36),
        ("Acorn", 7),
        ("Reset", 0),
        ("Pulsar", 48),
        ("Step", 56),
    ]:
        table.press(buttons[caption])
        wait_for(lambda population=population: table.game.population == population)
    table.press(buttons["Run"])
    table.run_on()
    table.press(buttons["Stop"])
    wait_for(lambda: not read_counts(table.live).busy)
    table.press(buttons["RandFill"])
    wait_for(lambda: table.game.population > 600)
    table.screen.xdotool("key", "Escape")
    wait_for(lambda: not table.screen.dialog_buttons())


def test_a_double_click_toggles_with_or_without_a_player(table):
    table.click("Reset")
    one = place(np.ones((1, 1), bool), (40, 60), (4, 6))
    table.screen.double_click(5, 7)
    table.screen.wait_to_show(one)
    table.play.send_signal(signal.SIGINT)
    assert table.play.wait(30) == 130
    assert read_counts(table.live).player == 0
    table.screen.double_click(5, 7)
    table.screen.wait_to_show(EMPTY)


def test_a_step_never_leaves_the_screen_frozen_even_if_the_player_was_killed(table):
    gun = table.game.cells
    table.screen.xdotool("key", "ctrl+shift+n")
    wait_for(lambda: table.game.generation == 1)
    assert not table.calc.as_user(table.book, "result = doc.hasControllersLocked()")
    table.play.kill()
    table.screen.xdotool("key", "ctrl+shift+n")
    table.screen.wait_to_show(xlgol.evolve(gun, 2))


@pytest.mark.parametrize("zoom", [75, 100])
def test_a_step_shows_to_the_boards_far_corner_before_the_rest_is_drawn(desktop, tmp_path, zoom):
    corners = EMPTY.copy()
    corners[1, :3] = corners[-2, -3:] = True
    xlgol.new_workbook(tmp_path / "life.xlsx", corners)
    book = desktop.app.books.open(tmp_path / "life.xlsx")
    try:
        desktop.as_user(book, f"doc.CurrentController.ZoomValue = {zoom}")
        screen, game = screens.Screen(desktop, book), xlgol.open_workbook(book)
        game.step(2)
        with game.store.host.batch():  # in which Calc draws nothing by itself
            game.step()
            screen.wait_to_show(game.cells)
    finally:
        book.close()


def test_a_message_shows_before_slow_cell_functions_catch_up(desktop, tmp_path):
    alone = Alone(desktop, tmp_path, PULSAR)
    try:
        screen, host = screens.Screen(desktop, alone.book), alone.game.store.host
        alone.book.sheets["Life"].range("M51:BT90").formula = "=WillLive(ROW()-50,COLUMN()-12)"
        with host.playing():
            for _ in range(4):
                alone.game.step()
            before = screen.first_word()
            with host.batch():
                alone.game.store.show(names.MESSAGE, "Stopped.")
            with host.batch():  # in which Calc draws nothing by itself
                wait_for(lambda: screen.first_word() != before, 10)
    finally:
        alone.book.close()


def test_the_user_edits_and_interrupts_during_run(table):
    screen = table.screen
    table.click("Pulsar")
    table.game.rule = "B/S012345678"  # nothing changes, so that every edit shows
    table.click("Run")
    table.run_on()
    sent = read_counts(table.live).sent
    screen.double_click(5, 7)
    wait_for(lambda: table.game.cells[4, 6])
    assert read_counts(table.live).sent == sent + 1

    screen.select(20, 30)
    screen.type("x", then=None)
    screen.xdotool("key", "Return")
    wait_for(lambda: table.game.cells[19, 29])

    screen.select(5, 7)
    screen.xdotool("key", "ctrl+c")
    screen.select(30, 50)
    screen.xdotool("key", "ctrl+v")
    wait_for(lambda: table.game.cells[29, 49])

    screen.xdotool("mousemove", *screen.cell(35, 3), "mousedown", 1)
    table.run_on()
    screen.xdotool("mouseup", 1, "key", "ctrl+1")
    time.sleep(1)
    table.run_on()
    screen.xdotool("key", "Escape")
    time.sleep(1)
    table.click("Stop")
    assert table.game.population == 51


def test_typing_during_run_is_not_entered_by_the_cell_functions(table):
    sheet = table.book.sheets["Life"]
    sheet["BV8"].formula = "=WillLive(14,26)"
    table.click("Pulsar")
    table.live.write(names.SPEED, [[0.25]])  # so that the first key falls between two frames
    table.screen.go_to("BV7")
    table.book.macro("LifeRun")()
    table.run_on(1)
    time.sleep(1)
    table.screen.type("1234", then=None)
    time.sleep(4)
    table.screen.type("5678")
    assert wait_for(lambda: sheet["BV7"].value) == 12345678
    table.run_on(1)
    table.click("Stop")
    wait_for(lambda: sheet["BV8"].value == table.game.will_live(14, 26))


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_births_and_deaths_are_coloured(table, edges):
    table.game.rand_fill(seed=2)
    table.game.rule, table.game.edges = "HighLife", edges
    table.live.write(names.BOARD, [["x", "."]])
    table.live.write(names.FATES, [["on"]])
    now = table.game.cells
    after = xlgol.evolve(now, rule="HighLife", edges=edges)
    table.screen.wait_to_show(after & ~now, theme.BORN)
    table.screen.wait_to_show(now & ~after, theme.DYING)
    table.screen.wait_to_show(now & after)


def test_ctrl_c_during_run_leaves_a_whole_generation_on_screen(table):
    table.click("Pulsar")
    table.click("Run")
    table.run_on()
    table.play.send_signal(signal.SIGINT)
    assert table.play.wait(30) == 130
    assert "player has ended" in table.message
    table.screen.wait_to_show(xlgol.evolve(PULSAR, table.game.generation))


def test_closing_the_workbook_ends_play(table):
    table.click("Run")
    table.book.close()
    assert table.play.wait(30) == 0
    assert "life.xlsm was closed." in table.play.stderr.read()


@pytest.mark.slow
def test_a_player_says_that_its_program_has_died(tmp_path):
    xlgol.new_workbook(path := tmp_path / "life.xlsm", "pulsar")
    with screens.desktop(tmp_path) as calc, suppress(HostError), playing(calc, path) as play:
        Table(calc, play).click("Run")
        calc.end()
        ending = play.wait(60), play.stderr.read()
    assert ending[0] != 0
    assert "LibreOffice ended" in ending[1]


def test_the_user_decides_about_a_strangers_macros(desktop, tmp_path):
    xlgol.new_workbook(path := tmp_path / "theirs.xlsm")
    with ExcelFile(path) as file:
        file.set_module("ThisWorkbook", 'Sub Workbook_Open()\r\nRange("A1") = 1\r\nEnd Sub\r\n')
        file.save()
    with playing(desktop, path) as play:
        screens.answer(desktop, "Security Warning", "Escape")
        assert Table(desktop, play).game.population == 0


@pytest.mark.slow
def test_300_quick_clicks_on_step_are_all_played(table):
    table.click("Pulsar")
    point = table.screen.buttons["Step"]
    sent = read_counts(table.live).sent
    table.screen.xdotool("mousemove", *point, "click", "--repeat", 300, "--delay", 25, 1)
    wait_for(lambda: table.game.generation == 300 or table.screen.dialog_buttons(), 120)
    assert (read_counts(table.live).sent - sent, table.message) == (300, "")


def test_a_workbook_without_macros_is_played_from_its_command_cell(desktop, tmp_path):
    xlgol.new_workbook(path := tmp_path / "plain.xlsx", "pulsar")
    with playing(desktop, path) as play:
        table = Table(desktop, play)
        for command in "Step", "Run", "Stop":
            table.enter(names.COMMAND, command)
            wait_for(lambda: table.game.generation and not table.live.text(names.COMMAND))
            if command == "Run":
                table.run_on()
        wait_for(lambda: table.message.startswith("Stopped."))
        table.screen.wait_to_show(xlgol.evolve(PULSAR, table.game.generation))
