"""The build backend: maturin's wheel, with the command and the licence notices added.

Maturin builds an extension module or a command, but not both. Calling the command through Python
would cost it a slow start and its own handling of signals, so the wheel holds the real binary.
"""

import argparse
import base64
import csv
import hashlib
import io
import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import maturin
from maturin import build_sdist, prepare_metadata_for_build_wheel

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]

_COMMAND = "Cargo.toml"
_BINDING = "python/Cargo.toml"
_NOTICE_NAMES = ("LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE")

# Maturin would warn that pip is not going to use it.
os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
# Without cargo, maturin would download a toolchain that only it could use.
os.environ["MATURIN_NO_INSTALL_RUST"] = "1"


def get_requires_for_build_wheel(config_settings: Mapping[str, Any] | None = None) -> list[str]:
    """Ask for no more packages. An installer calls this first, so it also checks for Rust."""
    if shutil.which("cargo") is None:
        raise SystemExit(
            "numplace needs Rust to build, and cargo is not on PATH. "
            "Install Rust from https://rustup.rs, or install a built wheel of numplace."
        )
    return []


get_requires_for_build_editable = get_requires_for_build_sdist = get_requires_for_build_wheel


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """Build the wheel, and return its name."""
    name = maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    _complete(Path(wheel_directory, name), config_settings)
    return name


def build_editable(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """Build a wheel that imports the package from the checkout, and return its name."""
    name = maturin.build_editable(wheel_directory, config_settings, metadata_directory)
    _complete(Path(wheel_directory, name), config_settings)
    return name


def _complete(wheel: Path, config_settings: Mapping[str, Any] | None) -> None:
    """Add the command, built for maturin's profile and target, and the notices."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    options, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(config_settings))
    target = ["--target", options.target] if options.target else []

    command = _build_command(["--profile", options.profile, *target])
    package = "-".join(wheel.name.split("-")[:2])
    notices = f"{package}.dist-info/licenses/THIRD-PARTY-NOTICES"
    additions = [
        (_entry(f"{package}.data/scripts/{command.name}", 0o755), command.read_bytes()),
        (_entry(notices, 0o644), _notices(options.target).encode()),
    ]
    _add_files(wheel, additions, record=f"{package}.dist-info/RECORD")


def _cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def _build_command(options: list[str]) -> Path:
    output = _cargo("build", "--bin=numplace", "--message-format=json-render-diagnostics", *options)
    messages = map(json.loads, output.splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def _notices(target: str | None) -> str:
    """Gather the licence files of the crates, and give each text once."""
    platform = target or subprocess.check_output(["rustc", "--print=host-tuple"], text=True).strip()
    crates = _crates(_COMMAND, platform) | _crates(_BINDING, platform)
    users: dict[str, list[str]] = {}
    for _, crate in sorted(crates.items()):
        folder = Path(crate["manifest_path"]).parent
        files = [path for path in folder.iterdir() if path.name.upper().startswith(_NOTICE_NAMES)]
        texts = [path.read_text("utf-8", "replace") for path in sorted(files) if path.is_file()]
        origin = f"By {', '.join(crate['authors'])}. The licence is at {crate['repository']}."
        for text in texts or [origin]:
            title = f"{crate['name']} {crate['version']} ({crate['license']})"
            users.setdefault(text.strip(), []).append(title)
    sections = ("\n".join(["=" * 80, *titles, "", text, ""]) for text, titles in users.items())
    return "\n".join(["numplace is built with these Rust crates.\n", *sections])


def _crates(manifest: str, platform: str) -> dict[str, dict[str, Any]]:
    """Return the published crates that a package is built with, apart from those of its tests."""
    options = ["--format-version=1", "--manifest-path", manifest, "--filter-platform", platform]
    metadata = json.loads(_cargo("metadata", *options))
    edges = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    used, unvisited = set(), [metadata["resolve"]["root"]]
    while unvisited:
        for edge in edges[unvisited.pop()]:
            if edge["pkg"] not in used and any(use["kind"] is None for use in edge["dep_kinds"]):
                used.add(edge["pkg"])
                unvisited.append(edge["pkg"])
    packages = metadata["packages"]
    return {crate["id"]: crate for crate in packages if crate["id"] in used and crate["source"]}


def _entry(name: str, mode: int) -> ZipInfo:
    entry = ZipInfo(name)
    entry.create_system = 3  # Unix, whose modes these are.
    entry.external_attr = (0o100000 | mode) << 16
    entry.compress_type = ZIP_DEFLATED
    return entry


def _add_files(wheel: Path, additions: list[tuple[ZipInfo, bytes]], record: str) -> None:
    """Write the wheel again, with more files and a new list of their hashes."""
    with ZipFile(wheel) as old:
        files = [(entry, old.read(entry)) for entry in old.infolist() if entry.filename != record]
    listing = io.StringIO()
    rows = csv.writer(listing, lineterminator="\n")
    with ZipFile(wheel, "w") as new:
        for entry, content in files + additions:
            new.writestr(entry, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            rows.writerow([entry.filename, f"sha256={digest.decode()}", len(content)])
        rows.writerow([record, "", ""])
        new.writestr(_entry(record, 0o644), listing.getvalue())
