"""Ctrl+Z, Ctrl+S and fast typing, with real keys, with and without a player."""

import time

import pytest

import xlgol
from tests.hands.monkey import Monkey
from tests.hands.person import FROZEN, OWN_CELLS, Person
from tests.office import wait_for
from xlgol.board import names

pytestmark = pytest.mark.slow
BLANK = (None,) * OWN_CELLS


@pytest.fixture(params=[False, True], ids=["alone", "with a player"])
def me(request, desktop, tmp_path):
    xlgol.new_workbook(path := tmp_path / "life.xlsm", rule=FROZEN)
    yield (person := Person(desktop, path, player=request.param))
    person.close()


def test_the_keys_undo_in_order_and_no_key_is_lost_during_run(me):
    mine = (7, *BLANK[1:])
    me.enter(me.cells(1, 1), "1")
    me.enter(me.own_cell(0), "7")
    me.click("Pen")
    wait_for(lambda: me.live.text(names.PEN) == "on")
    me.screen.click_at(me.screen.cell(6, 6))
    states = [(set(), BLANK), ({(1, 1)}, BLANK), ({(1, 1)}, mine), ({(1, 1), (5, 5)}, mine)]
    me.sees(*states[-1])
    me.retraces(states)
    me.press(*["ctrl+z"] * 5)
    wait_for(lambda: "no earlier change" in me.message)
    me.sees(set())
    assert me.live.host.selection().sheet == me.board.sheet

    me.click("Pen")
    wait_for(lambda: me.live.text(names.PEN) == "off")
    me.enter(me.cells(3, 3), "1")
    me.sees({(3, 3)})
    me.press("alt+e", "u")  # the menu's Undo is Calc's own
    me.sees(set())
    me.run()
    me.select(me.cells(9, 0))
    me.press(*["1", "Tab"] * 20)
    me.sees({(9, col) for col in range(20)})
    reached = me.generation
    wait_for(lambda: me.generation > reached)


@pytest.mark.parametrize("me", [False], indirect=True)
def test_the_keys_keep_their_order_when_calcs_list_of_edits_is_full(me):
    me.enter(me.live.area(names.EDGES), "wrap")
    me.click("Step")
    wait_for(lambda: me.generation == 1)
    me.calc.as_user(me.book, "for row in range(150): doc.Sheets[3][50 + row, 0].Value = row")
    me.double_click(5, 5)
    me.sees({(5, 5)})
    wait_for(lambda: (at := me.live.host.selection()) and at.top < me.board.top)
    me.enter(me.cells(1, 1), "1")
    wait_for(lambda: me.live.text(names.SELECTED) == "3|2")
    me.enter(me.own_cell(0), "7")
    both = {(1, 1), (5, 5)}
    states = [(set(), BLANK), ({(5, 5)}, BLANK), (both, BLANK), (both, (7, *BLANK[1:]))]
    me.sees(*states[-1])
    me.retraces(states)


@pytest.mark.parametrize("me", [False], indirect=True)
def test_a_workbook_plays_whole_after_each_save(me):
    me.enter(me.own_cell(0), "=WillLive(2,2)+0")
    for saves in 1, 2:
        me.save()
        me.close()
        me.open()
        me.screen.click_at(me.screen.buttons["Step"], times=2)
        me.press("ctrl+shift+n")
        wait_for(lambda saves=saves: me.generation == 3 * saves)
        me.double_click(1, 1)
        me.sees({(1, 1)}, (1, *BLANK[1:]))
        me.press("ctrl+z")
        me.sees(set(), (0, *BLANK[1:]))
    me.click("Form")
    me.screen.click_at(me.screen.form_buttons()["Step"])
    wait_for(lambda: me.generation == 7)
    me.press("Escape")
    wait_for(lambda: not me.screen.dialog_buttons())


@pytest.mark.parametrize("way", ["preview", "second window", "first window"])
def test_run_goes_on_and_heeds_keys_after_a_view_is_closed(me, way):
    me.run()
    if way == "preview":
        me.screen.command("PrintPreview")
        me.screen.command("ClosePreview")
    else:
        me.screen.command("NewWindow")
        me.screen.command("CloseWin", f"list(doc.Controllers)[{way == 'second window'}].Frame")
    me.select(me.own_cell(0))
    reached = me.generation
    wait_for(lambda: me.generation > reached, 20)
    me.screen.type("12", then=None)
    time.sleep(0.5)
    waiting = me.screen.as_user(ask := "result = doc.NamedRanges['Generation'].ReferredCells.Value")
    time.sleep(1)
    assert me.screen.as_user(ask) == waiting
    me.screen.type("34")
    me.sees(set(), (1234, *BLANK[1:]))
    me.press("ctrl+shift+x")
    wait_for(lambda: me.message.startswith("Stopped"), 20)


@pytest.mark.parametrize("player", [False, True], ids=["alone", "with a player"])
def test_a_monkey_loses_nothing(desktop, tmp_path, player):
    monkey = Monkey(desktop, tmp_path, seed=1 + player, player=player)
    try:
        monkey.play(70)
    finally:
        monkey.me.close()
