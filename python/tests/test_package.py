import base64
import doctest
import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

import pandas as pd
import pytest

import numplace
import support
from support import ROOT

PAGES = [ROOT / "docs/python.md", *sorted(ROOT.glob("README*.md"))]


@pytest.fixture
def beside_data(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


def examples(page: Path) -> list[tuple[str, str]]:
    return re.findall(r"^```(python|pycon)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.usefixtures("beside_data")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page: Path) -> None:
    """The blocks of a page share their names."""
    names: dict[str, object] = {}
    for kind, code in examples(page):
        if kind == "python":
            exec(compile(code, page, "exec"), names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs


@pytest.mark.usefixtures("beside_data")
def test_the_dask_recipe_rates_as_the_command_does() -> None:
    [recipe] = [code for _, code in examples(PAGES[0]) if "dask" in code]
    exec(recipe, {"numplace": numplace})
    parts = sorted(Path("rated").iterdir())
    assert len(parts) > 1
    rated = pd.concat(map(pd.read_parquet, parts))
    expected = support.report("rate --rules classic", support.sample("classic.txt"))
    for column in ("puzzle", "status", "rating"):
        assert rated[column].astype(str).tolist() == expected[column]


def test_the_command_is_native_and_of_the_same_version() -> None:
    assert not Path(shutil.which(support.COMMAND)).read_bytes().startswith(b"#!")
    assert support.command("--version").split()[:2] == ["numplace", numplace.__version__]
    assert metadata.version("numplace") == numplace.__version__


def test_the_notices_cover_the_binding_and_the_command() -> None:
    notices = metadata.distribution("numplace").read_text("licenses/THIRD-PARTY-NOTICES")
    for crate in ("pyo3", "numpy", "rayon", "pulp", "encoding_rs", "clap"):
        assert re.search(rf"^{crate} \d", notices, re.M)
    assert "WHATWG" in notices
    assert "divan" not in notices


def test_the_recorded_hashes_are_right() -> None:
    hashed = [file for file in metadata.files("numplace") if file.hash]
    assert {"THIRD-PARTY-NOTICES", "LICENSE"} <= {file.name for file in hashed}
    for file in hashed:
        digest = hashlib.new(file.hash.mode, file.read_binary()).digest()
        assert base64.urlsafe_b64encode(digest).decode().rstrip("=") == file.hash.value


def test_the_source_distribution_holds_every_crate(tmp_path: Path) -> None:
    build = [sys.executable, "-m", "build", "--sdist", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True)
    [archive] = tmp_path.glob("*.tar.gz")
    with tarfile.open(archive) as packed:
        names = {name.partition("/")[2] for name in packed.getnames()}
    patterns = ["Cargo.*", "src/**/*.*", "crates/*/*.*", "crates/*/src/**/*.*", "python/Cargo.*"]
    patterns += ["python/src/*.rs", "python/backend/*.py", "python/numplace/*.py"]
    for pattern in patterns:
        files = {path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern)}
        assert files
        assert files <= names


def test_a_build_without_cargo_says_that_rust_is_needed(tmp_path: Path) -> None:
    build = [sys.executable, "-m", "pip", "wheel", "--no-build-isolation", "-w", tmp_path, ROOT]
    done = subprocess.run(build, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode != 0
    assert "Rust" in done.stderr
    assert "puccinialin" not in done.stderr


def test_the_stubs_match_the_extension(tmp_path: Path) -> None:
    check = [sys.executable, "-m", "mypy.stubtest", "numplace._native"]
    subprocess.run(check, cwd=tmp_path, check=True)
