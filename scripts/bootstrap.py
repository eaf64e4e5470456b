"""`bootstrap.py run|dev` installs that lock file into .venv, with the standard library alone."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def succeeds(*command: str | Path, cwd: Path | None = None) -> bool:
    try:
        return subprocess.run(command, cwd=cwd, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def add_pip() -> None:
    """Debian and Ubuntu leave pip out of Python, but anyone may download their package of it."""
    if succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip"):
        return
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wheels = [*Path("/usr/share/python-wheels").glob("pip-*.whl")]
        if not wheels and succeeds("apt-get", "download", "python3-pip-whl", cwd=scratch):
            succeeds("dpkg-deb", "--extract", *scratch.glob("*.deb"), scratch)
            wheels = [*scratch.rglob("pip-*.whl")]
        for wheel in wheels:
            if succeeds(PYTHON, wheel / "pip", "install", "--no-index", wheel):
                return
    sys.exit("This Python has no pip; on Debian or Ubuntu, run 'sudo apt install python3-venv'.")


def install(lock: Path) -> None:
    installed = VENV / f"installed-{lock.name}"
    if not succeeds(PYTHON, "-I", "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
        venv.create(VENV, clear=True, symlinks=True)
    if installed.exists() and installed.read_bytes() == lock.read_bytes():
        return
    print("Installing Python packages into .venv; the next start skips this.", file=sys.stderr)
    add_pip()
    options = ["-qq", "--disable-pip-version-check", "--no-deps", "--no-compile"]
    command = [str(PYTHON), "-m", "pip", "install", *options, "--requirement", str(lock)]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
        sys.exit("The packages could not be installed; this step needs the internet.")
    # Python compiles what it imports, which is far less than all; unless it may not keep that.
    if sys.dont_write_bytecode:
        succeeds(PYTHON, "-m", "compileall", "-qq", "-j0", "-x", "/tests/", VENV / "lib")
    shutil.copyfile(lock, installed)


if __name__ == "__main__":
    try:
        # Two commands started together must not install over each other.
        fcntl.flock(os.open(__file__, os.O_RDONLY), fcntl.LOCK_EX)
        install(ROOT / "requirements" / f"{sys.argv[1]}.txt")
    except PermissionError:
        sys.exit(f"You may not write to {VENV}; use a checkout of your own.")
    except KeyboardInterrupt:
        sys.exit(130)
