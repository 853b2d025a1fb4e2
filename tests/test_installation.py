"""pbem runs when it is installed away from its checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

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
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    return copy


def built_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)  # From the source archive, as a release is.
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run("git", "-c", "user.name=pbem", "-c", "user.email=pbem@example.org", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_the_demo_runs_from_an_installed_copy(package, source, tmp_path):
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]
    run(*pip, "--no-compile", "--target", target, package(source))
    shutil.rmtree(source)
    # Without the site module, the libraries are found but the checkout's editable install is not.
    search = os.pathsep.join([str(target), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    installed = [sys.executable, "-S", target / "bin" / "pbem"]
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": search}}
    assert "pbem-demo/report.html" in run(*installed, "demo", "--turns", "1", **options)
    assert "\nverified" in run(*installed, "-C", "pbem-demo", "verify", "demo", **options)
    assert "app password" in run(*installed, "-C", "pbem-demo", "mailbox", "ann@gmail.com", **options)
