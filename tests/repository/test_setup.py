"""What `setup.py` decides. `.ci/wheel` and `.ci/rebuilds` try it on real builds."""

import re
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def setup(monkeypatch):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    monkeypatch.chdir(ROOT)
    monkeypatch.delenv("NQUEENS_REQUIRE_EXTENSION", raising=False)
    return SimpleNamespace(**run_path("setup.py"))


@pytest.mark.parametrize(
    "spelling",
    [
        *["-Wl,--rpath=/x", "-Wl,-rpath,/x", "-Wl,-rpath=/x", "-Wl,--rpath,/x", "-R/x"],
        *["-Wl,-rpath -Wl,/x", "-Xlinker -rpath -Xlinker /x", "-rpath /x", "-Wl,-R,/x"],
    ],
)
def test_every_spelling_of_an_rpath_is_dropped(setup, spelling):
    command = f"cc -shared {spelling} -L/y -Wl,-rpath-link,/z".split()
    kept = "cc -shared -L/y -Xlinker -rpath-link -Xlinker /z"
    assert " ".join(setup.without_rpath(command)) == kept


@pytest.mark.parametrize("address", ["", "https://example.org/owner/name"])
def test_the_page_for_pypi_has_no_relative_link(setup, address, monkeypatch):
    monkeypatch.setenv("NQUEENS_COMMIT", "abc")
    readme, page = (ROOT / "README.md").read_text("utf-8"), setup.description(address)
    assert "<img" not in page
    assert "Python API" in page
    links = [
        f"{address}/{'raw' if target.endswith('.svg') else 'blob'}/abc/{target}"
        for target in re.findall(r"\]\((.*?)\)", readme)
    ]
    assert re.findall(r"\]\((.*?)\)", page) == (links if address else [])


def test_another_repositorys_build_does_not_name_that_repository(setup, monkeypatch):
    monkeypatch.delenv("NQUEENS_REPOSITORY", raising=False)
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://example.org")
    monkeypatch.setenv("GITHUB_REPOSITORY", "packagers/feedstock")
    metadata = {}
    monkeypatch.setattr("setuptools.setup", metadata.update)
    run_path("setup.py", run_name="__main__")
    assert metadata["project_urls"] == {}
    assert "feedstock" not in metadata["long_description"]


def test_only_a_kernel_gets_its_instructions_and_only_it_can_be_lost(
    setup, monkeypatch
):
    def compile(sources, folder, extra_postargs):
        flags[Path(*sources).stem] = extra_postargs
        if "avx512" in sources[0]:
            raise setup.CompileError
        return [f"{Path(*sources).stem}.obj"]

    from setuptools import Distribution

    flags, command = {}, setup.BuildExt(Distribution())
    command.compiler = SimpleNamespace(compiler_type="msvc", compile=compile)
    command.plat_name = "win-amd64"
    command.flags = []
    command.add_kernels(core := setup.Extension("core", []))
    assert flags == {
        "avx512": ["/arch:AVX512", "/GL-"],
        "avx2": ["/arch:AVX2", "/GL-"],
        "neon": [],
    }
    rest = [Path(source).stem for source in core.sources]
    assert rest == ["dispatch", "portable"]
    assert core.extra_compile_args == []
    assert core.extra_objects == ["avx2.obj", "neon.obj"]
    assert core.define_macros == [("NQ_WITHOUT_AVX512", "1")]


def test_every_module_is_built_and_only_a_debug_build_has_assertions(
    setup, monkeypatch
):
    sources = {path.relative_to(setup.PACKAGE) for path in setup.PACKAGE.rglob("*.pyx")}
    assert set(map(Path, setup.MODULES)) == sources
    for debug, macros in ("", [("CYTHON_WITHOUT_ASSERTIONS", "1")]), ("1", []):
        monkeypatch.setenv("NQUEENS_DEBUG", debug)
        monkeypatch.delenv("NQUEENS_ABI3", raising=False)
        module = run_path("setup.py")["extension"]("src/nqueens/_native/support.pyx")
        assert (module.name, module.define_macros) == (setup.KERNELS_MODULE, macros)
