"""`bootstrap.py run|dev` installs that lock file into .venv, with the standard library alone."""

import fcntl
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
# As `requires-python` has it. The pinned packages have no builds for a later one.
SUITS = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))"
OFFLINE = re.compile("ConnectionError|ConnectTimeout|ReadTimeout|ProxyError|SSLError|timed out")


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


def explain_failure(pip_said: str) -> str:
    if "No space left on device" in pip_said:
        return "The packages could not be installed, because the disk is full."
    if OFFLINE.search(pip_said):
        return "The packages could not be downloaded. This step needs the internet, once."
    return (
        f"The packages could not be installed on this {platform.system()} "
        f"({platform.machine()}). The lines above say why."
    )


def install(lock: Path) -> None:
    installed = VENV / f"installed-{lock.name}"
    if not succeeds(PYTHON, "-I", "-c", SUITS):
        venv.create(VENV, clear=True, symlinks=True)
    if installed.exists() and installed.read_bytes() == lock.read_bytes():
        return
    print("Installing Python packages into .venv; the next start skips this.", file=sys.stderr)
    add_pip()
    options = ["-q", "--disable-pip-version-check", "--no-deps", "--no-compile"]
    command = [str(PYTHON), "-m", "pip", "install", *options, "--requirement", str(lock)]
    pip = subprocess.run(command, capture_output=True, text=True, check=False)
    if pip.returncode != 0:
        sys.exit(f"{pip.stderr}\n{explain_failure(pip.stderr)}")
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
