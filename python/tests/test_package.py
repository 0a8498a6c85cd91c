import base64
import doctest
import hashlib
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import numplace
import support
from support import ROOT

PAGES = [ROOT / "docs/python.md", *sorted(ROOT.glob("README*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """The blocks of a page share their names, and run beside a copy of the sample data."""
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names: dict[str, object] = {}
    for kind, code in re.findall(
        r"^```(python|pycon)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        if kind == "python":
            exec(compile(code, page, "exec"), names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs


def test_the_command_is_native_and_of_the_same_version() -> None:
    assert not Path(shutil.which(support.COMMAND)).read_bytes().startswith(b"#!")
    assert support.command("--version").split()[:2] == ["numplace", numplace.__version__]
    assert metadata.version("numplace") == numplace.__version__


def test_the_notices_cover_the_binding_and_the_command() -> None:
    notices = metadata.distribution("numplace").read_text("licenses/THIRD-PARTY-NOTICES")
    for crate in ("pyo3", "numpy", "rayon", "encoding_rs", "clap"):
        assert re.search(rf"^{crate} \d", notices, re.M)
    assert "WHATWG" in notices
    assert "divan" not in notices


def test_the_recorded_hashes_are_right() -> None:
    hashed = [file for file in metadata.files("numplace") if file.hash]
    assert {"THIRD-PARTY-NOTICES", "LICENSE"} <= {file.name for file in hashed}
    for file in hashed:
        digest = hashlib.new(file.hash.mode, file.read_binary()).digest()
        assert base64.urlsafe_b64encode(digest).decode().rstrip("=") == file.hash.value


def test_the_stubs_match_the_extension(tmp_path: Path) -> None:
    check = [sys.executable, "-m", "mypy.stubtest", "numplace._native"]
    subprocess.run(check, cwd=tmp_path, check=True)
