"""Does UNO calls for xlgol: one JSON request in, one JSON answer out, per line.

UNO's Python binding is compiled for one interpreter, which is rarely the one that runs xlgol.
So this folder runs in LibreOffice's own Python, and needs nothing else from the package.

`__main__.py` is a process that only passes lines on. The rest runs inside LibreOffice, where a UNO
call is far quicker. A frame makes about thirty.
"""
