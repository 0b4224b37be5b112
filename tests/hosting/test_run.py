"""run.py with a real venv and pip, in front of a program that reports how it was started."""

import json
import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

import run
from tests.servers import ROOT

pytestmark = pytest.mark.slow

REPORTER = """
import json, os, sys
print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "input": sys.stdin.read()}))
sys.exit(3 if "fail" in sys.argv else 0)
"""
NO_NETWORK = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": ""}


def start(clone, *arguments, cwd=None, text=""):
    command = [sys.executable, clone / "run.py", *arguments]
    return subprocess.run(
        command, cwd=cwd, env=NO_NETWORK, input=text, capture_output=True, text=True, check=False
    )


@pytest.fixture(scope="module")
def shared_clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a clone")
    shutil.copy(ROOT / "run.py", folder)
    for module in ("sudokusite", "pytest"):
        (folder / f"{module}.py").write_text(REPORTER)
    (folder / "requirements.txt").write_text("-r requirements-site.txt\n")
    return folder


@pytest.fixture
def clone(shared_clone):
    (shared_clone / "requirements-site.txt").write_text("")
    (shared_clone / "requirements.lock").write_text("")
    assert start(shared_clone).returncode == 0
    return shared_clone


def test_a_command_keeps_its_arguments_folder_input_and_status(clone, tmp_path):
    result = start(clone, "fail", "my puzzles.txt", cwd=tmp_path, text="123")
    assert json.loads(result.stdout) == {
        "arguments": ["fail", "my puzzles.txt"],
        "folder": str(tmp_path),
        "input": "123",
    }
    assert (result.returncode, result.stderr) == (3, "")


def test_changed_requirements_are_installed_once_and_off_standard_output(clone):
    (clone / "requirements-site.txt").write_text("pip\n")
    first, second = start(clone, text="123"), start(clone)
    assert "Installing" in first.stderr
    assert json.loads(first.stdout)["input"] == "123"
    assert second.stderr == ""


def write_wheel(folder, name, version, metadata=""):
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        info = f"{name}-{version}.dist-info"
        heading = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        wheel.writestr(f"{info}/METADATA", heading + metadata)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


def test_a_new_lock_brings_a_librarys_fix_to_an_existing_install(clone, tmp_path):
    write_wheel(tmp_path, "framework", "1.0", "Requires-Dist: library\n")
    for version in ("1.0", "1.1", "2.0"):
        write_wheel(tmp_path, "library", version)
    (clone / "requirements-site.txt").write_text(f"--find-links {tmp_path.as_uri()}\nframework\n")
    for version in ("1.0", "1.1"):
        (clone / "requirements.lock").write_text(f"framework==1.0\nlibrary=={version}\n")
        assert start(clone).returncode == 0
        installed = [path.name for path in (clone / ".venv").rglob("library-*.dist-info")]
        assert installed == [f"library-{version}.dist-info"]


def test_a_failed_install_says_so_and_is_tried_again(clone):
    (clone / "requirements-site.txt").write_text("./no-such-package\n")
    for _ in range(2):
        result = start(clone)
        assert (result.returncode, result.stdout) == (1, "")
        assert "pip could not install requirements-site.txt" in result.stderr
        assert "network" not in result.stderr


def test_a_package_that_cannot_be_compiled_is_not_blamed_on_the_network(clone, tmp_path):
    backend = '[build-system]\nrequires = []\nbuild-backend = "compiler"\nbackend-path = ["."]\n'
    (tmp_path / "pyproject.toml").write_text(backend)
    (tmp_path / "compiler.py").write_text("raise SystemExit('gcc: not found')")
    (clone / "requirements-site.txt").write_text(tmp_path.as_uri())
    said = start(clone).stderr
    assert "gcc: not found" in said
    assert "could not be compiled" in said.splitlines()[-1]


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found", "network"),
        ("ERROR: No matching distribution found for granian", "no release for this machine"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
    ],
)
def test_the_advice_follows_what_pip_said(complaint, advice):
    assert advice in run.advice_for(complaint)


def test_two_runs_at_once_redo_an_interrupted_install_once(clone):
    (clone / ".venv" / "unfinished").touch()
    command = [sys.executable, clone / "run.py"]
    pipes = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    runs = [subprocess.Popen(command, env=NO_NETWORK, **pipes) for _ in range(2)]
    said = "".join(process.communicate()[1] for process in runs)
    assert [process.returncode for process in runs] == [0, 0]
    assert (said.count("interrupted"), said.count("Installing")) == (1, 1)


def test_tests_run_in_the_clone_with_paths_from_the_current_folder(clone, tmp_path):
    (tmp_path / "test_one.py").touch()
    report = json.loads(start(clone, "test", "-x", "test_one.py::test_a", cwd=tmp_path).stdout)
    assert report["arguments"] == ["-x", f"{tmp_path / 'test_one.py'}::test_a"]
    assert report["folder"] == str(clone)


def test_the_whole_suite_runs_in_parallel(clone):
    for arguments in ([], ["-x"], ["--all", "-k", "clock"]):
        report = json.loads(start(clone, "test", *arguments).stdout)
        assert report["arguments"] == run.IN_PARALLEL + arguments


def test_an_old_python_is_told_which_version_it_needs(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 18))
        assert run.main([]) == 1
    assert "needs Python 3.11 or later, and this is Python 3.9" in capsys.readouterr().err


def test_a_python_without_venv_is_told_what_to_install(monkeypatch, tmp_path):
    (tmp_path / "venv.py").write_text("raise SystemExit('ensurepip is not available')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "UNFINISHED", tmp_path / ".venv" / "unfinished")
    with pytest.raises(run.SetupFailed, match="apt install python3-venv"):
        run.create_venv()
    assert not (tmp_path / ".venv").exists()
