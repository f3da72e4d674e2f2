"""Where the bridge's requests are answered, and what it does when LibreOffice ends."""

import sys

import pytest

import xlgol
from tests.office import Calc
from xlgol.hosts.live.faults import HostGoneError


@pytest.fixture
def start(running_calc, tmp_path):
    """Starts a LibreOffice for this test alone."""
    started = []
    yield lambda: started.append(Calc(tmp_path)) or started[0]
    for calc in started:
        calc.end()


def runs_inside(calc):
    """Inside LibreOffice, the bridge's package has a name for each connection."""
    return calc.app.api.ask("__repr__").startswith("<xlgol")


def plays(calc, path):
    xlgol.new_workbook(path, "pulsar")
    game = xlgol.open_workbook(calc.app.books.open(path))
    game.step()
    return game.population == 56


def test_requests_are_answered_inside_libreoffice(headless):
    assert runs_inside(headless)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere LibreOffice brings its own Python")
def test_the_users_python_does_not_get_in_libreoffices_way(start, tmp_path, monkeypatch):
    (tmp_path / "pyvenv.cfg").write_text("home = /nowhere\ninclude-system-site-packages = false\n")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    assert runs_inside(start())


@pytest.mark.slow
def test_it_plays_even_if_libreoffice_cannot_load_its_python(start, tmp_path, monkeypatch):
    (tmp_path / "pythonloader.py").write_text("raise ImportError")
    monkeypatch.setenv("PYUNO_LOADER_PYTHONPATH", tmp_path.as_uri())
    assert not runs_inside(calc := start())
    assert plays(calc, tmp_path / "life.xlsx")


@pytest.mark.slow
def test_a_request_in_a_hold_says_that_libreoffice_has_gone(start):
    calc = start()
    calc.app.api.ask("hold")
    for process in calc.processes():
        process.kill()
    with pytest.raises(HostGoneError):
        calc.app.api.ask("books")
