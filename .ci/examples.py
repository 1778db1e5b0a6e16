"""Write the Python examples of some pages as programs, for mypy to check.

Usage: examples.py FOLDER PAGE...
"""

import doctest
import re
import sys
from pathlib import Path

folder, *pages = map(Path, sys.argv[1:])
folder.mkdir()
for page in pages:
    blocks = re.findall(r"(?s)```(pycon|python)\n(.*?)```", page.read_text("utf-8"))
    assert blocks, f"{page} has no examples"
    program = ""
    for language, text in blocks:
        program += doctest.script_from_examples(text) if language == "pycon" else text
    (folder / f"{page.stem}.py").write_text(program, "utf-8")
