"""A virtual screen, with a real mouse and keyboard, for a workbook in LibreOffice."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import numpy as np
from PIL import Image, ImageColor

from tests.office import Calc, wait_for
from xlgol import theme
from xlgol.board import names
from xlgol.board.store import BoardStore
from xlgol.hosts.live.host import LiveHost
from xlgol.vba.commands import BUTTONS

SIZE = (1366, 768)
AVAILABLE = all(map(shutil.which, ("soffice", "Xvfb", "xdotool", "openbox")))

_PLACES = """
def centre(accessible):
    at, size = accessible.getLocationOnScreen(), accessible.getSize()
    return [at.X + size.Width // 2, at.Y + size.Height // 2]

def search(accessible, role, depth):
    found = accessible.getAccessibleContext()
    if found.getAccessibleRole() == role:
        yield found
    elif depth:
        for index in range(min(found.getAccessibleChildCount(), 60)):
            yield from search(found.getAccessibleChild(index), role, depth - 1)

from com.sun.star.accessibility.AccessibleRole import DOCUMENT_SPREADSHEET, PUSH_BUTTON, TABLE
"""
_SHEET = """
view = doc.CurrentController
board = doc.NamedRanges.getByName("Board").ReferredCells.RangeAddress
ends = (board.StartRow, board.StartColumn), (board.EndRow, board.EndColumn)
panes = search(view.Frame.ComponentWindow, TABLE, 5)
cells = ([pane.getAccessibleCellAt(*at).getAccessibleContext() for at in ends] for pane in panes)
corners = max(cells, key=lambda pair: pair[0].getSize().Width)
models = [shape.Control for shape in sheet.DrawPage if hasattr(shape, "Control")]
buttons = [(m.Label, centre(view.getControl(m).getAccessibleContext())) for m in models]
for page in search(view.Frame.ComponentWindow, DOCUMENT_SPREADSHEET, 4):
    children = map(page.getAccessibleChild, range(1, page.AccessibleChildCount))
    shapes = (child.getAccessibleContext() for child in children)
    shown = (s for s in shapes if s.AccessibleName[:4] == "Life" and s.getSize().Width > 1)
    buttons += [(s.AccessibleName, centre(s)) for s in shown]
shape = [last - first + 1 for first, last in zip(*ends)]
result = buttons, [centre(corner) for corner in corners], shape
"""
_DIALOG = """
top = context.ServiceManager.createInstance("com.sun.star.awt.Toolkit")
windows = [top.getTopWindow(index) for index in range(top.getTopWindowCount())]
dialogs = [w for w in windows if w.isVisible() and hasattr(w, "endExecute")]
result = {b.getAccessibleName(): centre(b) for w in dialogs for b in search(w, PUSH_BUTTON, 6)}
"""


@contextmanager
def desktop(folder, pointer=False):
    """LibreOffice on a screen of its own. The mouse's `pointer` would hide the cell under it."""
    reader, writer = os.pipe()
    geometry = "{}x{}x24".format(*SIZE)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", geometry, "-nolisten", "tcp"]
    command += [] if pointer else ["-nocursor"]
    started = [
        subprocess.Popen([*command, "-noreset", "-fbdir", folder], pass_fds=[writer], **quiet)
    ]
    os.close(writer)
    calc = None
    try:
        with open(reader) as pipe:  # noqa: PTH123
            display = f":{pipe.readline().strip()}"
        manager = ["openbox", "--startup", f"touch {folder / 'managed'}"]
        started.append(subprocess.Popen(manager, env=os.environ | {"DISPLAY": display}, **quiet))
        wait_for((folder / "managed").exists)
        calc = Calc(folder, display)
        calc.pixels = _pixels(folder / "Xvfb_screen0")
        yield calc
    finally:
        if calc:
            calc.end()
        for process in reversed(started):
            process.terminate()
            process.wait()


def _pixels(path):
    """The screen's own memory, as rows of RGB, so that a look costs next to nothing."""
    memory = np.memmap(path, np.uint8, "r")
    return memory[-SIZE[0] * SIZE[1] * 4 :].reshape(SIZE[1], SIZE[0], 4)[:, :, 2::-1]


def xdotool(calc, *words):
    command = ["xdotool", *map(str, words)]
    subprocess.run(command, env=os.environ | calc.env, check=True, capture_output=True, timeout=60)


def answer(calc, title, *keys):
    """Wait for the dialog of this title to have the keyboard, and press keys."""
    find = "search", "--sync", "--onlyvisible", "--name", title

    def activated():
        with suppress(subprocess.CalledProcessError):  # another window went during the search
            xdotool(calc, *find, "windowactivate", "--sync")
            return True

    wait_for(activated)
    if keys:
        xdotool(calc, "key", *keys)


class Screen:
    """The window of a workbook, whose board is to be in sight."""

    def __init__(self, calc, book, shape=None):
        self._calc, self._book = calc, book
        places = []

        def settled():
            places.append(calc.as_user(book, _PLACES + _SHEET))
            return len(places) > 1 and places[-1] == places[-2]

        wait_for(settled)
        self.buttons, (buttons, (first, last), found) = {}, places[-1]
        shape = shape or found
        for label, point in buttons:  # by caption. Released workbooks' buttons show a symbol.
            captions = (each.caption for each in BUTTONS if label in (each.macro, each.symbol))
            self.buttons[next((c for c in captions if c not in self.buttons), label)] = point
        self._xs = np.linspace(first[0], last[0], shape[1]).round().astype(int)
        self._ys = np.linspace(first[1], last[1], shape[0]).round().astype(int)

    def xdotool(self, *words):
        xdotool(self._calc, *words)

    def as_user(self, code):
        return self._calc.as_user(self._book, code)

    def command(self, name, frame="doc.CurrentController.Frame"):
        """Give a menu command, such as NewWindow, and wait for the view that it brings."""
        helper = "context.ServiceManager.createInstance('com.sun.star.frame.DispatchHelper')"
        views = "result = [each.ViewControllerName for each in doc.Controllers]"
        before = self.as_user(views)
        self.as_user(f"{helper}.executeDispatch({frame}, '.uno:{name}', '', 0, ())")
        wait_for(lambda: self.as_user(views) != before)

    def click_at(self, point, times=1):
        self.xdotool("mousemove", *point, "click", "--repeat", times, "--delay", 40, 1)

    def click(self, caption):
        self.click_at(self.buttons[caption])

    def cell(self, row, col):
        """The centre of a cell, counted from 1."""
        return self._xs[col - 1], self._ys[row - 1]

    def select(self, row, col):
        """Click a cell, and wait for the sheet to show it. Until then a move would be a drag."""
        self.click_at(self.cell(row, col))
        store = BoardStore(LiveHost(self._book))
        wait_for(lambda: store.text(names.SELECTED) == f"{row}|{col}")

    def drag(self, first, last):
        """At a person's pace."""
        self.xdotool("mousemove", *self.cell(*first), "mousedown", 1)
        self.xdotool("sleep", 0.2, "mousemove", *self.cell(*last), "sleep", 0.2, "mouseup", 1)

    def double_click(self, row, col):
        time.sleep(0.7)  # or it would count on from the last click
        self.click_at(self.cell(row, col), times=2)

    def type(self, text, then="Return"):
        self.xdotool("type", "--delay", 20, text)
        if then:
            self.xdotool("key", then)

    def go_to(self, address):
        """Select cells, as the Name Box does, and give them the keyboard."""
        focus = "view.Frame.ComponentWindow.setFocus()"
        code = f"view = doc.CurrentController; view.select(sheet[{address!r}]); {focus}"
        self.as_user(code)

    def dialog_buttons(self):
        return self._calc.as_user(self._book, _PLACES + _DIALOG)

    def form_buttons(self):
        """The form's buttons, once it lies on the screen, clear of the board."""

        def placed():
            buttons = self.dialog_buttons()
            clear = (x < self._xs[0] - 20 and y < SIZE[1] - 10 for x, y in buttons.values())
            return all(clear) and buttons

        return wait_for(placed)

    def grab(self):
        return Image.fromarray(self._calc.pixels.copy())

    def first_word(self):
        """The pixels at the start of the message line, which follows the presets."""
        x, y = self.buttons["Acorn"] if self.buttons["Acorn"][0] > self._xs[0] else (0, 0)
        x, y = (x + 45, y) if x else (self._xs[0] - 5, self._ys[0] - 42)  # in a released workbook
        return self._calc.pixels[y - 18 : y + 18, x : x + 45].tobytes()

    def colours(self):
        """The RGB that the screen shows for each cell."""
        return self._calc.pixels[np.ix_(self._ys, self._xs)]

    def coloured(self, colour=theme.ALIVE):
        """Which cells the screen shows in a colour."""
        return (self.colours() == ImageColor.getrgb(colour)).all(axis=2)

    def wait_to_show(self, cells, colour=theme.ALIVE):
        wait_for(lambda: np.array_equal(self.coloured(colour), cells))
