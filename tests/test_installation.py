"""pbem runs when it is installed away from its checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from tests.club import pbem

ROOT = Path(__file__).parents[1]
SOURCES = (
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".gitignore",
    "config.toml",
    "pbem",
    "templates",
    "migrations",
)


def run(*command, **options):
    result = subprocess.run(
        [str(part) for part in command], capture_output=True, text=True, check=False, **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    copy.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, copy)
    return copy


def built_wheel(source):
    """From the source archive, as a release is."""
    run(sys.executable, "-m", "build", "--no-isolation", "--skip-dependency-check", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run("git", "-c", "user.name=pbem", "-c", "user.email=pbem@example.org", *command, cwd=source)
    return f"git+{source.as_uri()}"


def program_files(folder):
    files = [*folder.glob("pbem/**/*"), *folder.glob("*.dist-info/entry_points.txt")]
    return {file.relative_to(folder): file.read_bytes() for file in files if file.is_file()}


def test_an_install_from_git_is_whole_is_what_the_wheel_holds_and_runs_the_demo(source, tmp_path):
    target, written = tmp_path / "installed", program_files(source)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]
    run(*pip, "--no-compile", "--target", target, git_url(source))
    shutil.unpack_archive(built_wheel(source), tmp_path / "wheel", "zip")
    assert program_files(target) == program_files(tmp_path / "wheel")
    assert written.items() < program_files(target).items()
    shutil.rmtree(source)
    # Without the site module, the libraries are found but the checkout's editable install is not.
    search = os.pathsep.join([str(target), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    installed = [sys.executable, "-S", target / "bin" / "pbem"]
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": search}}
    assert "pbem-demo/report.html" in run(*installed, "demo", "--turns", "1", "--players", "1", **options)
    assert "\nverified" in pbem("-C", tmp_path / "pbem-demo", "verify", "demo").out
    assert "app password" in run(*installed, "-C", "pbem-demo", "mailbox", "ann@gmail.com", **options)


def test_every_pinned_version_runs_on_the_oldest_python_that_pbem_does():
    """Debian 12 has Python 3.11.2."""
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    oldest = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"].lstrip(">=")
    applies = (pin for pin in pins if not pin.marker or pin.marker.evaluate({"python_full_version": oldest}))
    needs = {
        each.name: each.metadata["Requires-Python"] or ""
        for p in applies
        for each in distributions(name=p.name)
    }
    assert len(needs) > 30 and [name for name in needs if oldest not in SpecifierSet(needs[name])] == []
