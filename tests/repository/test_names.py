"""A package must not give a submodule's name to anything else.

Importing the submodule would replace that attribute. Tools that freeze a program, such
as cx_Freeze, also take the attribute for the submodule, and leave the submodule out.
"""

from pathlib import Path
from pkgutil import iter_modules
from runpy import run_path
from types import ModuleType

import pytest

import nqueens

PACKAGE = Path(nqueens.__file__).parent


@pytest.mark.parametrize(
    "path",
    sorted(PACKAGE.rglob("__init__.py")),
    ids=lambda path: path.parent.relative_to(PACKAGE.parent).as_posix(),
)
def test_no_attribute_of_a_package_hides_a_submodule(path):
    # The file is run afresh, because a later import could have covered up a clash.
    attributes = run_path(str(path))
    submodules = {module.name for module in iter_modules([str(path.parent)])}
    shared = submodules & attributes.keys()
    assert [name for name in shared if type(attributes[name]) is not ModuleType] == []
