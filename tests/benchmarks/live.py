"""In LibreOffice: a frame beside a bare sheet's, Run beside a cell-by-cell macro, and Stop."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

import xlgol
from tests import screen as screens
from tests.office import wait_for
from xlgol import theme
from xlgol.board import names
from xlgol.board.store import BoardStore
from xlgol.hosts.file import new_file
from xlgol.hosts.live.host import LiveHost
from xlgol.hosts.plan import Columns, Condition, Plan
from xlgol.hosts.port import Area
from xlgol.vba import macro_build, macro_sources

SOUP = np.random.default_rng(1).random((40, 60)) < 1 / 3
CLICKS = 15
RUN_SECONDS = 4
FRAMES, ROUNDS = 40, 31
_PAINTING = f"""
import random
random.seed(1)
toolkit = context.ServiceManager.createInstance("com.sun.star.awt.Toolkit")
board = doc.NamedRanges.getByName("Board").ReferredCells
for _ in range({FRAMES}):
    board.setDataArray([[random.choice((1, "", "")) for _ in range(60)] for _ in range(40)])
    toolkit.processEventsToIdle()
"""


def plain_board():
    sheet = (plan := Plan()).add_sheet("Life")
    sheet.columns, sheet.row_pixels = [Columns(0, 59, 12)], 12
    alive = Condition(Area("Life", 0, 0, 40, 60), ("1", "1"), {"bg_color": theme.ALIVE})
    sheet.conditions.append(alive)
    for row, col in np.argwhere(SOUP).tolist():
        sheet.put(row, col, 1)
    plan.names[names.BOARD] = alive.area
    return plan


def frame_costs(calc, folder):
    """LibreOffice's CPU milliseconds to take and paint a frame: on a bare sheet, and on ours.

    One row for each round. The machine's pace drifts, so compare only within a row.
    """
    (folder / "bare.xlsx").write_bytes(new_file.as_bytes(plain_board()))
    xlgol.new_workbook(folder / "ours.xlsm", SOUP)
    costs = {"bare.xlsx": [], "ours.xlsm": []}

    def cpu_seconds():
        return sum(sum(each.cpu_times()[:2]) for each in calc.processes())

    for _ in range(ROUNDS):
        for name, found in costs.items():
            book = calc.app.books.open(folder / name)
            calc.as_user(book, _PAINTING)  # the first frames also fill its caches
            before = cpu_seconds()
            calc.as_user(book, _PAINTING)
            found.append(1000 * (cpu_seconds() - before) / FRAMES)
            book.close()
    return np.column_stack(list(costs.values()))


def baseline_rate(calc, folder, generations=4):
    source = Path(__file__).with_name("CellByCell.bas").read_text(encoding="ascii")
    path = folder / "baseline.xlsm"
    path.write_bytes(
        macro_build.build(plain_board(), {"CellByCell.bas": source}, macro_sources.ribbon("addin"))
    )
    calc.app.api.ask("open", str(path), True)
    book = calc.app.books[path.name]
    times = []
    for _ in range(generations):
        start = time.perf_counter()
        book.macro("CellByCellStep")()
        times.append(time.perf_counter() - start)
    cells = np.array(book.sheets["Life"].range("A1:BH40").value) == 1
    assert np.array_equal(cells, xlgol.evolve(SOUP, generations))
    book.close()
    return 1 / statistics.median(times)


def run_rate(screen, game, live, start):
    """Generations a second while running, checked against the engine."""
    screen.click("Run")
    wait_for(lambda: game.generation > 0)
    time.sleep(1)
    first, began = game.generation, time.perf_counter()
    time.sleep(RUN_SECONDS)
    rate = (game.generation - first) / (time.perf_counter() - began)
    screen.click("Stop")
    wait_for(lambda: live.text(names.MESSAGE).startswith("Stopped."))
    assert np.array_equal(game.cells, xlgol.evolve(start, game.generation, edges=game.edges))
    return rate


def stop_delay(screen):
    """Milliseconds from the click on Stop until the message line changes, during Run."""
    stopped = screen.first_word()
    screen.click("Run")
    wait_for(lambda: screen.first_word() != stopped)
    screen.xdotool("mousemove", *screen.buttons["Stop"])
    time.sleep(0.7)
    screen.xdotool("mousedown", 1, "mouseup", 1)
    start = time.perf_counter()
    while screen.first_word() != stopped:
        assert time.perf_counter() < start + 30
        time.sleep(0.005)
    return 1000 * (time.perf_counter() - start)


def measure(calc, folder, cells, speed, with_delays=False):
    path = folder / f"life{len(cells)}.xlsm"
    xlgol.new_workbook(path, cells, edges="dead")
    book = calc.app.books.open(path)
    live, game = BoardStore(LiveHost(book)), xlgol.open_workbook(book)
    screen = screens.Screen(calc, book, cells.shape)
    live.write(names.SPEED, [[speed]])
    with calc.serving(book):
        rate = run_rate(screen, game, live, cells)
        if not with_delays:
            return rate
        live.write(names.SPEED, [[10]])
        return rate, [stop_delay(screen) for _ in range(CLICKS)]


def main():
    with tempfile.TemporaryDirectory() as name, screens.desktop(folder := Path(name)) as calc:
        bare, ours = frame_costs(calc, folder).T
        baseline = baseline_rate(calc, folder)
        rate, stops = measure(calc, folder, SOUP, "max", with_delays=True)
        large = measure(calc, folder, np.random.default_rng(1).random((250, 250)) < 1 / 3, 50)
    print("| Measure | Result |\n|---|--:|")
    print(f"| A frame on a bare sheet, CPU ms | {np.median(bare):.1f} |")
    print(f"| A frame on the game's sheet | {np.median(ours):.1f} |")
    low, middle, high = np.percentile(ours / bare, [25, 50, 75])
    print(f"| Times the bare sheet's | {middle:.2f} (quartiles {low:.2f} and {high:.2f}) |")
    print(f"| Cell-by-cell macro, 40 x 60, generations a second | {baseline:.2f} |")
    print(f"| Run at `max`, which writes every generation | {rate:.1f} |")
    print(f"| Ratio | {rate / baseline:.0f} |")
    figures = f"{statistics.median(stops):.0f} (worst {max(stops):.0f})"
    print(f"| Stop, click to picture, median ms of {CLICKS} | {figures} |")
    print(f"| Run at speed 50 on 250 x 250, skipping frames | {large:.0f} |")


if __name__ == "__main__":
    main()
