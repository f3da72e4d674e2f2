"""What LibreOffice's loader of Python components runs. It reads this file only once."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import uno


def getComponentFactory(package: str, *_: object) -> object:
    """The object that answers requests.

    This folder is imported afresh as `package`, since an earlier player may be of another version.
    """
    sys.dont_write_bytecode = True
    sys.modules[package] = ModuleType(package)
    sys.modules[package].__path__ = [str(Path(__file__).parent)]
    try:
        return import_module(f"{package}.requests").Requests(uno.getComponentContext())
    finally:
        for name in [each for each in sys.modules if each.partition(".")[0] == package]:
            del sys.modules[name]
