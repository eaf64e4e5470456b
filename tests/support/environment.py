"""A pytest plugin that points Django at throwaway services before anything reads the settings.

Every run and every xdist worker has its own. They start when the first test asks for them.
"""

import os
import shutil
import tempfile
import weakref
from pathlib import Path

import pytest

from config.launcher.folder import DataFolder
from config.launcher.services import Services

SERVICES = pytest.StashKey[Services]()
TESTS = Path(__file__).parents[1]
WITHOUT_DJANGO = (TESTS / "games", TESTS / "tournaments/formats")
KEPT = ("NECTARCUP_PROGRAMS",)


def without_operator_settings(environment):
    return {
        name: value
        for name, value in environment.items()
        if name in KEPT
        or not name.startswith(("NECTARCUP_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"))
    }


def make_scratch_folder():
    """Unlike `tmp_path`, its path is short, and under root PostgreSQL's account can reach it."""
    path = Path(tempfile.mkdtemp(prefix="nectarcup-test-", dir="/tmp"))
    path.chmod(0o711)
    return path


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    for name in os.environ.keys() - without_operator_settings(os.environ).keys():
        del os.environ[name]
    scratch = make_scratch_folder()
    # A finalizer also runs at exit, for when broken settings end pytest before its cleanups.
    early_config.add_cleanup(weakref.finalize(early_config, shutil.rmtree, scratch))
    services = Services(DataFolder.open(scratch), {}, durable=False)
    early_config.stash[SERVICES] = services
    os.environ.update(
        services.urls,
        NECTARCUP_DATA=str(scratch),
        NECTARCUP_SECRET_KEY=services.folder.secret_key(),
        NECTARCUP_SITE_URL="http://testserver",
    )
    chosen = early_config.known_args_namespace.file_or_dir or [TESTS]
    if not all(_needs_no_django(Path(path).resolve()) for path in chosen):
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"


def _needs_no_django(path):
    return any(path.is_relative_to(pure) for pure in WITHOUT_DJANGO)
