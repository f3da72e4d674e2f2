"""VBA plays by itself in LibreOffice, as Python would, and Python can go back over what it did."""

import numpy as np
import pytest
from PIL import Image

import xlgol
from tests.office import wait_for
from tests.support import centred, picture
from xlgol.board import names
from xlgol.board.store import BoardStore
from xlgol.cli import main
from xlgol.counts import read_number
from xlgol.hosts.live.host import LiveHost
from xlgol.player.programs import player_of
from xlgol.vba import commands

BLINKER = picture("..... ..... .OOO. ..... .....")
# Widths around the 28 cells of a word, and boards so thin that a cell is its own neighbour.
SIZES = [(1, 1), (1, 29), (2, 2), (7, 1), (5, 27), (6, 28), (4, 56), (9, 57), (12, 60)]
RESHAPE = """
name = doc.NamedRanges.getByName("Board")
name.ReferredCells.clearContents(7)
at = name.ReferredCells.RangeAddress
part = sheet.getCellRangeByPosition(at.StartColumn, at.StartRow, at.StartColumn + {1} - 1, at.StartRow + {0} - 1)
name.Content = part.AbsoluteName
"""  # noqa: E501


def random_rule(random):
    birth, survival = ("".join(str(n) for n in range(9) if random.random() < 0.4) for _ in "BS")
    return f"B{birth}/S{survival}"


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))]
)
def test_vba_steps_seeded_soups_as_python_does(opened, seed):
    alone, random = opened(), np.random.default_rng(seed)
    for index, size in enumerate(SIZES):
        alone.as_user(RESHAPE.format(*size))
        rules = ["B3/S23", random_rule(random)]
        for rule, edges in zip(rules, np.roll(["dead", "wrap"], index + seed), strict=True):
            cells, before = random.random(size) < random.uniform(0.3, 0.8), alone.game.generation
            alone.store.write(names.BOARD, np.where(cells, 1.0, None).tolist())
            alone.type(names.RULE, rule)
            alone.type(names.EDGES, str(edges))
            alone.click("Step")
            expected = xlgol.evolve(cells, rule=rule, edges=edges)
            assert np.array_equal(alone.game.cells, expected), (size, rule, edges)
            assert alone.game.generation == before + 1


def test_rand_fill_and_the_presets_start_games_that_python_can_undo(opened):
    alone = opened("glider")
    game = alone.game
    alone.click("Step", "RandFill")
    assert 0.28 < game.cells.mean() < 0.39
    game.undo()
    assert np.array_equal(game.cells, xlgol.evolve(centred("glider")))
    for number, name in commands.PRESETS.items():
        alone.click(f"Preset{number}")
        assert np.array_equal(game.cells, centred(name))


def test_the_chart_covers_the_whole_game(opened):
    alone, last = opened("pulsar"), names.CENSUS_ROWS + 1

    def chart():
        return [row for row in alone.store.values(names.CENSUS) if row[0] is not None]

    alone.game.step(last - 4)
    alone.click(*["Step"] * 4)
    generations = [int(row[0]) for row in chart()]
    assert (generations[0], generations[-1]) == (0, last)
    assert set(np.diff(generations)) <= {1, 2, 3}
    assert [row[1] for row in chart()] == [(48, 56, 72)[each % 3] for each in generations]
    alone.click(*["Step"] * 6)  # its axis gives each point the same room
    generations, last = [int(row[0]) for row in chart()], last + 6
    assert (set(np.diff(generations[-5:-1])), generations[-1]) == ({2}, last)
    alone.click("Preset3", "Step")
    assert chart() == [[0, 7, None, None], [1, 8, None, None]]
    alone.game.step()
    assert [row[:2] for row in chart()] == [[0, 7], [1, 8], [2, 10]]
    alone.game.undo()
    assert (chart()[-1][0], {row[1] for row in chart()}) == (last, {48, 56, 72})


@pytest.mark.slow
def test_a_board_too_large_for_the_mark_steps_and_python_goes_back_over_it(opened):
    alone = opened(BLINKER, size=(30, 4004))
    start = alone.game.cells
    alone.click("Step", "Undo")
    assert "needs Python" in alone.message
    assert np.array_equal(alone.game.cells, xlgol.evolve(start))
    alone.game.back()
    assert np.array_equal(alone.game.cells, start)


@pytest.mark.slow
def test_a_mosaic_that_is_zoomed_out_flips_between_its_pictures(headless, tmp_path):
    ramp = np.tile(np.linspace(0, 255, 64, dtype=np.uint8), (64, 1))
    for name, pixels in ("a.png", ramp), ("b.png", ramp.T):
        Image.fromarray(pixels).save(tmp_path / name)
    path, pictures = tmp_path / "both.xlsm", [str(tmp_path / f"{name}.png") for name in "ab"]
    assert main(["mosaic", *pictures, "--width", "50", "-o", str(path)]) == 0
    model = xlgol.open_workbook(path)
    headless.app.api.ask("open", str(path), True)
    book = headless.app.books[path.name]
    store = BoardStore(LiveHost(book))
    for generation in 1, 2:
        book.macro("LifeStep")()
        model.step()
        assert model.view.zoom > 1
        assert store.values(names.BOARD) == model.store.values(names.BOARD)
        assert store.values(names.POPULATION) == [[model.population]]
        reading = store.read()
        assert (reading.now.generation, reading.typed, reading.was_cut) == (generation, "", False)


def test_what_vba_cannot_play_is_refused_in_a_line_and_left_as_it_is(opened):
    alone = opened(BLINKER)
    game, corner = alone.game, alone.book.sheets["Life"].range("M6")

    def refused(button, words):
        alone.click(button)
        assert alone.message.startswith(names.WARNING)
        assert words in alone.message
        assert alone.store.values(names.BOARD)[2] == [None, 1, 1, 1, None]
        alone.type(names.MESSAGE, None)

    for button in "Identify", "Open", "ZoomOut":
        refused(button, "needs Python")
    refused("Preset2", "13 x 13 and does not fit")
    corner.value = "mine"
    refused("Reset", "Cell M6")
    corner.formula = "=2-1"
    refused("Step", "Cell M6")
    corner.value = None
    for name, value, words, usual in (
        (names.RULE, "B2-a/S12", "needs Python", "B3/S23"),
        (names.SPEED, "1.000", "could mean 1000 or 1", 10),
        (names.SPEED, 0, "Speed must be", 10),
        (names.GENERATION, "soon", "Generation must be", 0),
    ):
        alone.type(name, value)
        refused("Run", words)
        alone.type(name, usual)
    game.edges = "open"
    game.step(2)
    refused("Step", "open plane, which needs Python")
    alone.type(names.EDGES, "dead")
    refused("Step", "open plane, which needs Python")


NUMBERS = ["1,000", "1 000", "1'000", "1_000", "12,345,678", "1.000.000", "2,5", "2.5", ".5", "7."]
NUMBERS += ["0,500", "1e3", "1.5E+2", "5e-1", "2^10", "2**3", "+4", " 12 ", "1\u202f000", "1,0000"]
NUMBERS += ["1.000", "1,000.5", "-1", "", "e", "1e", ".", "ten", "1,00,000", "^2", "1 0"]


def test_vba_reads_typed_numbers_as_python_does(opened):
    def expected(text):
        try:
            return float(read_number(text, ""))
        except xlgol.XlgolError:
            return -1

    alone = opened(
        BLINKER, extra="Function Reading(t)\nReading = LifeNumber(CStr(t))\nEnd Function"
    )
    sheet = alone.book.sheets["RLE"]
    alone.store.write(names.CLIPBOARD, [[text] for text in NUMBERS])
    results = sheet.range((2, 3), (len(NUMBERS) + 1, 3))
    results.formula = '=Reading(INDEX($A$1:$A$99,ROW())&"")'
    assert dict(zip(NUMBERS, results.value, strict=True)) == {t: expected(t) for t in NUMBERS}


def test_run_keeps_the_speed_typed_and_hands_over_to_a_player(opened):
    start = centred("Gosper glider gun")
    alone = opened(start)
    alone.type(names.SPEED, "1,000")
    alone.click("Run")
    wait_for(lambda: alone.game.generation > 70, seconds=30)  # one a second would take too long
    player = player_of(alone.book)
    wait_for(lambda: alone.store.values(names.TICKET) == [[0]])
    reached = alone.game.generation
    wait_for(lambda: player.turn() is not None and alone.game.generation > reached)
    alone.click("Stop")
    player.turn()
    assert np.array_equal(alone.game.cells, xlgol.evolve(start, alone.game.generation))
    alone.game.go_to(35)
    assert np.array_equal(alone.game.cells, xlgol.evolve(start, 35))


def test_vba_takes_back_the_clicks_that_a_killed_player_left(opened):
    alone = opened(BLINKER)
    alone.store.write(names.STATUS, [[0], [0], [12345]])
    alone.click("Step", "Step")
    wait_for(lambda: alone.game.generation == 2)
    assert alone.store.values(names.STATUS) == [[2], [0], [0]]


def test_nothing_is_written_through_a_broken_name(opened):
    alone = opened(BLINKER)
    alone.as_user("""
for name in "Census", "xlgol":
    doc.Sheets.insertNewByName(f"after {name}", doc.Sheets.ElementNames.index(name) + 1)
    doc.Sheets.getByName(f"after {name}").getCellRangeByName("A1:Z300").setDataArray([[7] * 26] * 300)
    doc.Sheets.removeByName(name)
""")  # noqa: E501
    alone.click("Step")
    assert alone.book.sheets["Life"].range("O7:O9").value == [1, 1, 1]
    alone.click("RandFill", "Run", "Stop", "Reset")
    for name in "Census", "xlgol":
        assert alone.book.sheets[f"after {name}"].range("A1:Z300").value == [[7] * 26] * 300


def test_timers_count_from_the_whole_second_as_calc_does(opened):
    """Or each frame of Run would wait for the fraction that Now has in version 25.2."""
    soon = opened(BLINKER).book.macro("LifeSoon")
    assert [soon(0.25) * 86400 % 1 for _ in range(3)] == pytest.approx([0.25] * 3, abs=1e-4)


def test_check_boxes_stay_boxes(opened):
    alone = opened(BLINKER)
    alone.type(names.BOXES, 1)
    alone.click("Step")
    assert np.array_equal(alone.game.cells, BLINKER.T)
    alone.as_user('view.select(sheet.getCellRangeByName("M6:N6"))')
    alone.click("Fill")
    shown = "result = [named('Board').getCellByPosition(col, 0).String for col in range(3)]"
    assert alone.as_user(shown) == ["TRUE", "TRUE", "FALSE"]


def test_a_selection_is_filled_cleared_and_toggled(opened):
    alone = opened(BLINKER)
    for cells, button, result in (
        ("A1:N6", "Fill", "OO... ..... .OOO. ..... ....."),
        ("N6:O8", "Invert", "O.O.. .OO.. ...O. ..... ....."),
        ("M6:Z7", "Clear", "..... ..... ...O. ..... ....."),
    ):
        alone.as_user(f'view.select(sheet.getCellRangeByName("{cells}"))')
        alone.click(button)
        assert np.array_equal(alone.game.cells, picture(result))


def test_buttons_and_cell_functions_reach_each_of_several_boards(opened):
    alone = opened(BLINKER)
    sheet = alone.book.sheets["RLE"]
    games = [alone.game]
    games += [
        xlgol.add_board(sheet, BLINKER, at="C3", name="Left"),
        xlgol.add_board(sheet, BLINKER.T, at="K3", name="Right", rule="B3/S"),
    ]
    for where, generations in (
        ("named('Board_3').getCellByPosition(1, 1)", [0, 0, 1]),
        ("doc.Sheets.getByName('RLE').getCellByPosition(0, 30)", [0, 1, 1]),
        ("named('Generation_3')", [0, 1, 2]),
        ("named('LifeCensus')", [1, 1, 2]),
    ):
        alone.as_user(f"cells = {where}; view.ActiveSheet = cells.Spreadsheet; view.select(cells)")
        alone.click("Step")
        assert [game.generation for game in games] == generations
    assert [game.population for game in games] == [3, 3, 0]
    answer = sheet.range("A20")
    answer.formula = (
        '=Fate(3,3)&" "&Fate(3,3,"right")&" "&Fate(2,3,2)&" "&Fate(D5)&ISERROR(Fate(1,1,4))'
    )
    assert answer.value in ("survives empty lonely bornTRUE", "survives empty lonely born1")
    assert BoardStore(LiveHost(alone.book), 3).text(names.MARK).split()[2] == "2"


def test_under_manual_calculation_the_population_still_follows(opened):
    alone = opened("pulsar")
    alone.as_user("doc.enableAutomaticCalculation(False)")
    alone.click("Step")
    shown = "result = named('Population').Value, doc.isAutomaticCalculationEnabled()"
    assert alone.as_user(shown) == [56, False]
