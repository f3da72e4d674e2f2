"""What thousands of calls of WillLive cost in LibreOffice, with a player and without."""

import statistics
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import numpy as np

import xlgol
from tests import screen as screens
from tests.benchmarks.player import ROUNDS, RUN_SECONDS, SOUP, Table
from tests.office import wait_for
from tests.player.table import resident
from tests.vba.support import Alone

IDLE = "Function Idle(r, c)\nApplication.Volatile\nIdle = True\nEnd Function"


class Unserved(Table):
    """A soup with no player."""

    def __init__(self, calc, folder):
        self.alone = Alone(calc, folder, SOUP, IDLE, edges="wrap")
        self.screen, self.live = screens.Screen(calc, self.alone.book), self.alone.store
        self.processes = calc.processes()

    def fill(self, formula):
        """Puts the formula in 40 x 60 cells of another sheet."""
        self._block = self.alone.book.sheets["Formulas"].range("A301:BH340")
        self._block.formula = formula

    def cost(self, work):
        """Median CPU seconds."""
        costs = []
        for _ in range(5):
            before = self.cpu_seconds()
            work()
            time.sleep(0.5)
            costs.append(self.cpu_seconds() - before)
        return statistics.median(costs)

    def step(self):
        after = xlgol.evolve(self.screen.coloured(), edges="wrap")
        self.screen.click("Step")
        self.screen.wait_to_show(after)

    def run_and_stop(self):
        """Generations a second at speed 10, and the seconds from Stop until the sheet says so."""
        first = self.alone.game.generation
        self.screen.click("Run")
        time.sleep(RUN_SECONDS)
        running = self.screen.first_word()
        clicked = time.perf_counter()
        self.screen.click("Stop")
        wait_for(lambda: self.screen.first_word() != running)
        delay = time.perf_counter() - clicked
        time.sleep(2)
        last = self.screen.coloured()
        assert self.alone.message.startswith("Stopped.")
        assert np.array_equal(self._block.value, xlgol.evolve(last, edges="wrap"))
        return (self.alone.game.generation - first) / RUN_SECONDS, delay


def functions(calc, folder):
    print(
        "\n| 2,400 formulas | Played by | Recalculation, CPU s | Step, CPU s | Step over idle "
        "| Run at 10, generations a second | Stop, s |\n|---|---|--:|--:|--:|--:|--:|"
    )
    for engine in "VBA", "the player":
        board = Unserved(calc, folder)
        with nullcontext() if engine == "VBA" else resident(calc, board.live) as player:
            board.processes += [player, *player.children()] if player else []
            board.fill("=Idle(ROW()-300,COLUMN())")
            idle = board.cost(lambda: calc.app.api.ask("calculate"))
            print(f"| A function that does nothing | {engine} | {idle:.2f} | | | | |")
            board.fill("=WillLive(ROW()-300,COLUMN())")
            cost, step = board.cost(lambda: calc.app.api.ask("calculate")), board.cost(board.step)
            rate, delay = np.median([board.run_and_stop() for _ in range(ROUNDS)], axis=0)
            print(
                f"| `WillLive` | {engine} | {cost:.2f} | {step:.2f} | {step / idle:.2f} "
                f"| {rate:.1f} | {delay:.2f} |"
            )
        calc.close_books()


def main():
    with tempfile.TemporaryDirectory() as name, screens.desktop(Path(name)) as calc:
        functions(calc, Path(name))


if __name__ == "__main__":
    main()
