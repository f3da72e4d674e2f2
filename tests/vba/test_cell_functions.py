"""The VBA functions and the rule's formulas in LibreOffice."""

from itertools import product

import numpy as np
import pytest

import xlgol
from tests.board.questions import truth
from tests.life.oracle import AROUND
from tests.office import wait_for
from tests.support import picture
from xlgol.board import names
from xlgol.board.store import BoardStore
from xlgol.hosts.live.host import LiveHost
from xlgol.life.rule import parse_rule
from xlgol.life.rule_names import BIRTH_SURVIVAL, RULE_CHOICES

ALL_512 = np.array(list(product((False, True), repeat=9))).reshape(512, 3, 3)


def count_neighbours(cells, edges):
    padded = np.pad(cells, 1, "wrap" if edges == "wrap" else "constant").astype(int)
    return sum(np.roll(padded, shift, (0, 1)) for shift in AROUND)[1:-1, 1:-1]


def life_fates(cells, edges):
    n = count_neighbours(cells, edges)
    return np.select(
        [~cells & (n == 3), ~cells, n < 2, n > 3],
        ["born", "empty", "lonely", "crowded"],
        "survives",
    )


def ask(book, formula, rows=1):
    """A formula's results down a column of the RLE sheet."""
    cells = book.sheets["RLE"].range((1, 3), (rows, 3))
    cells.formula = formula
    answers = cells.options(ndim=1, err_to_str=True).value
    cells.value = None
    return answers


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("across", ["rows", "columns"])
@pytest.mark.slow
def test_all_512_neighbourhoods_in_the_middle_and_at_an_edge(headless, tmp_path, edges, across):
    middle = ALL_512.reshape(-1, 3)
    # Each neighbourhood stands whole in columns 3 to 5, and again split by the edge.
    cells = np.hstack([middle[:, 1:], middle, middle[:, :1]])
    xlgol.new_workbook(tmp_path / "a.xlsm", cells if across == "rows" else cells.T, edges=edges)
    book = headless.app.books.open(tmp_path / "a.xlsm")
    for col in (1, 4) if edges == "dead" and across == "rows" else (1,):
        at = f"3*ROW()-1,{col}" if across == "rows" else f"{col},3*ROW()-1"
        answers = ask(book, f'=IF(WillLive({at}),1,0)&" "&Neighbors({at})&" "&Fate({at})', 512)
        expected = (
            xlgol.evolve(cells, edges=edges),
            count_neighbours(cells, edges),
            life_fates(cells, edges),
        )
        columns = (each[1::3, col - 1] for each in expected)
        assert answers == [
            f"{int(lives)} {n} {fate}" for lives, n, fate in zip(*columns, strict=True)
        ]


@pytest.fixture
def book(headless, tmp_path):
    xlgol.new_workbook(tmp_path / "a.xlsm", picture("O..OO .OO.. O.O.O ..OO."))
    return headless.app.books.open(tmp_path / "a.xlsm")


@pytest.mark.parametrize(("rule", "edges"), [("B3/S23", "dead"), ("B036/S148", "wrap")])
def test_next_generation(book, rule, edges):
    game = xlgol.open_workbook(book)
    game.rule, game.edges = rule, edges
    answers = ask(book, "=INDEX(NextGeneration(Board),INT((ROW()+4)/5),MOD(ROW()-1,5)+1)", 20)
    assert answers == xlgol.evolve(game.cells, rule=rule, edges=edges).ravel().tolist()


def test_will_live_is_logical_and_never_stale(book):
    game, cell = xlgol.open_workbook(book), book.sheets["RLE"].range("C1")
    assert ask(book, "=ISLOGICAL(WillLive(1,1))") == [1]
    cell.formula = "=WillLive(1,1)"
    assert cell.value == 0
    game.toggle(1, 2)
    assert cell.value == 1
    game.rule = "B3/S3"
    assert cell.value == 0
    game.edges = "wrap"
    assert cell.value == 1


@pytest.mark.parametrize("at", ["0,1", "5,1", "1,6", "1.5,1", '"x",1'])
def test_off_the_board_is_an_error_value(book, at):
    assert ask(book, f"=ISERROR(WillLive({at}))+ISERROR(Neighbors({at}))+ISERROR(Fate({at}))") == [
        3
    ]


def test_marks_and_the_population_formula(book):
    sheet = book.sheets["Life"]
    sheet.range("M6:Q9").value = None
    sheet.range("M6").value = [["x", " O ", "."], ["\u3000", None, "'\uff10"], ["'0", 7, "*"]]
    assert ask(book, '=Neighbors(2,2)&" "&Population') == ["4 4"]
    for unreadable in "no", "=1/0":
        sheet.range("M6").formula = unreadable
        assert ask(book, "=ISERROR(WillLive(2,2))") == [1]


SPELLINGS = [
    "b36/s23",
    "B3S23",
    "s23/b36",
    "S2B1",
    "23/36",
    " B 3 / S 2 ",
    "B2/S",
    "B/S0",
    "/2",
    "2/",
]
SPELLINGS += [
    "B34",
    "B34/",
    "B3_S23",
    "B3-S2",
    "B3,S2",
    "day and night",
    "CONWAY'S LIFE",
    *(name for _, name, *_ in BIRTH_SURVIVAL),
]
MISSPELLINGS = ["", "B39/S23", "B3/23", "3", "/", "B", "Lief", "3B/S2", "*"]
UNCOMPILED = [
    "23/3/4",
    "B3/S23H",
    "B2a/S12",
    "B2-n3/S23-q",
]  # rules that Python has yet to make a table of


def test_vba_and_formulas_read_rules_as_python_does(book):
    live, cells = BoardStore(LiveHost(book)), xlgol.open_workbook(book).cells
    for text in SPELLINGS:
        live.write(names.RULE, [[text]])
        rule = parse_rule(text)
        assert ask(book, f'="B"&{names.BIRTH}&"/S"&{names.SURVIVAL}') == [str(rule)], text
        weighted = "=SUMPRODUCT(NextGeneration(Board),2^(5*(ROW(Board)-6)+COLUMN(Board)-13))"
        expected = xlgol.evolve(cells, rule=rule).ravel() @ 2 ** np.arange(20)
        assert ask(book, weighted) == [expected], text
    for text in MISSPELLINGS:
        with pytest.raises(xlgol.XlgolError):
            parse_rule(text)
    for text in MISSPELLINGS + UNCOMPILED:
        live.write(names.RULE, [[text]])
        assert ask(book, f"=ISERROR({names.BIRTH})+ISERROR(WillLive(1,1))") == [2], text


def answers_for(alone, formula, shape):
    """A formula's results for each cell of a board, where it stands for ROW() and COLUMN()."""
    cells = alone.book.sheets["Formulas"].range((21, 1), (20 + shape[0], shape[1]))
    cells.formula = formula.replace("ROW()", "ROW()-20")
    return np.array(cells.options(ndim=2, err_to_str=True).value)


def test_one_cell_as_the_argument(book):
    formula = '=Fate(Life.N7)&Neighbors(Life.N7)&IF(WillLive(Life.M6),"yes","no")'
    assert ask(book, formula) == ["crowded4no"]
    assert ask(book, "=ISERROR(Fate(Life.A1))+ISERROR(Fate(Life.A1:Z9))+ISERROR(Fate(3))") == [3]


def test_a_block_of_formulas_follows_each_step_of_vbas(opened):
    soup = np.random.default_rng(3).random((18, 35)) < 0.4
    alone = opened(soup, edges="wrap")
    block = alone.book.sheets["Formulas"].range("A21:AI38")
    answers_for(alone, "=WillLive(ROW(),COLUMN())", soup.shape)
    for generation in 1, 2:
        alone.click("Step")
        wait_for(lambda reached=generation: alone.game.generation == reached)
        assert np.array_equal(block.value, xlgol.evolve(soup, generation + 1, edges="wrap"))


def test_the_rim_of_a_window_is_right_and_zoomed_out_there_is_no_answer(opened):
    alone = opened(np.random.default_rng(4).random((17, 18)) < 0.45, edges="open")
    game = alone.game
    game.step(4)
    assert game.population > game.cells.sum()
    lives = answers_for(alone, "=WillLive(ROW(),COLUMN())", (17, 18))
    top = answers_for(alone, "=INDEX(NextGeneration(Board),ROW(),COLUMN())", (1, 18))
    game.step()
    assert np.array_equal(lives, game.cells)
    assert np.array_equal(top[0], game.cells[0])
    game.look(zoom=2)
    formula = "=ISERROR(WillLive(2,2))+ISERROR(Neighbors(2,2))+ISERROR(NextGeneration(Board))"
    assert ask(alone.book, formula) == [3]


def test_cell_functions_follow_a_rule_that_python_has_compiled(opened):
    soup = np.random.default_rng(5).random((6, 7)) < 0.4
    alone = opened(soup)
    game = alone.game
    for rule, most in ("B2-a/S12", 8), ("B2/S34H", 6), ("B13/S012V", 4), ("Star Wars", 8):
        game.cells, game.rule = soup, rule
        game.step(2)
        before = game.states
        fates = answers_for(alone, "=Fate(ROW(),COLUMN())", soup.shape)
        states = answers_for(alone, "=INDEX(NextGeneration(Board),ROW(),COLUMN())", soup.shape)
        game.step()
        assert np.array_equal(np.isin(fates, ["born", "survives"]), game.states == 1), rule
        assert np.array_equal(fates == "dying", before > 1), rule
        assert np.array_equal(states, game.states), rule
        game.cells = np.zeros_like(soup)
        game.cells = np.ones_like(soup)
        assert ask(alone.book, "=Neighbors(3,3)") == [most]
    alone.type(names.RULE, "B2-k/S12")
    assert ask(alone.book, "=ISERROR(WillLive(3,3))+ISERROR(Neighbors(3,3))") == [2]


_USER = """
def block(name, top=0, left=0, rows=1, cols=1):
    return named(name).getCellRangeByPosition(left, top, left + cols - 1, top + rows - 1)
def command(name, cells=None):
    if cells:
        view.select(cells)
    helper = context.ServiceManager.createInstance("com.sun.star.frame.DispatchHelper")
    helper.executeDispatch(view.Frame, ".uno:" + name, "", 0, ())
"""
CHANGES = [
    'command("FillDown", block("Board", 2, 1, 6, 9))',
    'command("Undo")',
    'command("Redo")',
    'command("FillRight", block("Board", 0, 0, 5, 9))',
    'command("ClearContents", block("Board", 5, 5, 4, 4))',
    'block("Rule").setDataArray((("Seeds",),))',
    'command("Undo")',
    'block("Edges").setDataArray((("wrap",),))',
]


def test_a_block_of_formulas_follows_changes_that_raise_no_event(opened):
    alone = opened(np.random.default_rng(6).random((12, 15)) < 0.4)
    last = answers_for(alone, "=WillLive(ROW(),COLUMN())", (12, 15)).tolist()
    for change in CHANGES:
        alone.as_user(_USER + change)
        answers = alone.book.sheets["Formulas"].range("A21:O32").value
        assert last != answers == truth(alone.game)["WillLive"], change
        last = answers


def arrays(alone, shape, *formulas):
    """The results of array formulas of this shape."""
    cells = f"getCellRangeByPosition(0, 20, {shape[1] - 1}, {19 + shape[0]})"
    return alone.as_user(f"""
cells, result = doc.Sheets.getByName("Formulas").{cells}, []
for text in {formulas}:
    cells.setArrayFormula(text)
    result.append(cells.getDataArray())
    cells.setArrayFormula("")
""")


@pytest.mark.slow
def test_each_rule_of_the_list_works_with_no_python(opened):
    alone = opened(np.random.default_rng(7).random((6, 7)) < 0.4)
    for rule in *RULE_CHOICES, "b2-a/s12", "/2/3":
        alone.type(names.RULE, rule)
        right = truth(alone.game)
        assert arrays(alone, (6, 7), *(f"={name}(Board)" for name in right)) == [*right.values()]
        assert ask(alone.book, "=ISERROR(xlgol_Fates)") == [0], rule


def test_after_generations_skips_repeats_and_leaves_the_played_board_alone(opened):
    glider = np.pad(picture(".O. ..O OOO"), ((0, 2), (0, 27)))
    alone = opened(glider, edges="wrap")
    alone.click("Step")
    wait_for(lambda: alone.game.generation == 1)
    asked = [(10**12 + 1, "Life", "wrap"), (10**9, "Star Wars", "dead"), (9, "HighLife", "open")]
    formulas = (f'=AfterGenerations(Board;{n};"{rule}";"{edges}")' for n, rule, edges in asked)
    now = alone.game.cells
    right = [xlgol.evolve(now, n, rule=rule, edges=edges).tolist() for n, rule, edges in asked]
    assert arrays(alone, glider.shape, *formulas) == right
    assert ask(alone.book, '=ISERROR(AfterGenerations(Board,10^6,"Life","open"))') == [1]
    alone.click("Step")
    wait_for(lambda: alone.game.generation == 2)
    assert np.array_equal(alone.game.cells, xlgol.evolve(glider, 2, edges="wrap"))
