"""Runs a Django management command on the site in a data folder, whether it is up or not."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class

from config.environment import require
from config.launcher.environment import backups_of, site_environment
from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder, default_path
from config.launcher.services import Services
from config.migrating import explaining_the_database, sole_migrator
from config.process import STORES_AND_KEY, give_way

MAKE_A_SITE = {"migrate"}
NEED_NO_SITE = {"check", "diffsettings", "findstatic", "makemigrations", "spectacular"}
GIVE_WAY = {"fit_ratings", "rebuild_ratings"}
"""These keep a core busy for minutes, beside people who are playing."""
NICENESS = 10


def manage(name: str, arguments: list[str]) -> None:
    named_path, arguments = _take_data_option(arguments)
    path = (named_path or default_path()).expanduser()
    only_talks = name in {"help", "version"} or bool({"-h", "--help"} & set(arguments))
    if name in MAKE_A_SITE and not (only_talks or named_path or _has_been_up(path)):
        # This is a deployment, where a private database would only deceive.
        require(*STORES_AND_KEY)
    with ExitStack() as stack:
        if _is_supplied():
            if name == "migrate" and _has_been_up(path):
                os.environ["NECTARCUP_BACKUPS"] = backups_of(DataFolder(path))
            _load_django(name)
        else:
            has_site = name in MAKE_A_SITE or _holds_a_site(path)
            # A mistyped --data must not become a new, empty site that then passes for the real one.
            folder = DataFolder.open(path if has_site and not only_talks else _scratch(stack))
            services = Services(folder, os.environ)
            os.environ.update(site_environment(services))
            _load_django(name)
            if not (has_site or only_talks or name in NEED_NO_SITE):
                raise _no_site(path)
            if not only_talks:
                stack.enter_context(services.borrowed())
        if name == "migrate" and not only_talks:
            stack.enter_context(sole_migrator())
            _back_up_first(arguments)
        if name in GIVE_WAY:
            give_way(NICENESS)  # Only now, or a PostgreSQL started above would inherit it.
        with explaining_the_database():
            execute_from_command_line(["nectarcup", name, *arguments])


@contextmanager
def attached_site(path: Path, *, may_make: bool = False) -> Iterator[DataFolder | None]:
    """For a command that is not Django's. Gives the data folder, if the site has one."""
    if _is_supplied():
        _set_up_django()
        yield None
        return
    if not (may_make or _holds_a_site(path.expanduser())):
        raise _no_site(path)
    services = Services(DataFolder.open(path), os.environ)
    os.environ.update(site_environment(services))
    _set_up_django()
    with services.borrowed():
        yield services.folder


def _back_up_first(arguments: list[str]) -> None:
    from config.backups.automatic import back_up_before_migrating

    parser = load_command_class("django.core", "migrate").create_parser("nectarcup", "migrate")
    parser.called_from_command_line = True  # So that bad usage is a sentence, and status 2.
    asked = parser.parse_args(arguments)
    if not (asked.plan or asked.check_unapplied):
        # With the name of a migration, it may be going back.
        back_up_before_migrating(even_if_current=bool(asked.migration_name))


def _is_supplied() -> bool:
    return all(os.environ.get(variable) for variable in STORES_AND_KEY)


def _no_site(path: Path) -> LaunchError:
    advice = "start one with 'nectarcup up', or name its folder with --data"
    return LaunchError(f"There is no site in {path}; {advice}.")


def _take_data_option(arguments: list[str]) -> tuple[Path | None, list[str]]:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--data", type=Path)
    try:
        taken, others = parser.parse_known_args(arguments)
    except argparse.ArgumentError as error:
        raise LaunchError("Give a folder after --data.") from error
    return taken.data, others


def _has_been_up(path: Path) -> bool:
    return os.access(path / "site.json", os.F_OK)


def _holds_a_site(path: Path) -> bool:
    if os.environ.get("DATABASE_URL"):
        return True
    try:
        return (path / "postgres").exists() or (path / "postgres.json").exists()
    except PermissionError:
        return True  # Opening the folder says what is wrong.


def _scratch(stack: ExitStack) -> Path:
    path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nectarcup-", dir="/tmp")))
    path.chmod(0o711)
    return path


def _set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()


def _load_django(name: str) -> None:
    _set_up_django()
    if name not in {"help", "version", *get_commands()}:
        raise LaunchError(f"There is no command {name!r}; 'nectarcup --help' lists them.")
