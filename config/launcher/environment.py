"""What a process needs in its environment to load the settings of a data folder's site."""

import os

from config import environment
from config.launcher.folder import DataFolder
from config.launcher.services import Services


def given_site_settings() -> dict[str, str]:
    """Management commands take these from the last `up`, so that their links and matches agree."""
    read = {
        "NECTARCUP_SITE_URL": environment.site_address("NECTARCUP_SITE_URL"),
        "NECTARCUP_CLOCK_RATE": environment.positive_number("NECTARCUP_CLOCK_RATE", 1),
    }
    return {name: os.environ[name] for name in read if os.environ.get(name)}


def backups_of(folder: DataFolder) -> str:
    """A whole path, since children have another working directory."""
    if not os.environ.get("NECTARCUP_BACKUPS"):
        return str(folder.backups)
    return str(environment.folder_or_off("NECTARCUP_BACKUPS") or "off")


def site_environment(services: Services) -> dict[str, str]:
    """The operator's own variables stand."""
    folder = services.folder
    return {
        **os.environ,
        **folder.recall("site"),
        **given_site_settings(),
        **services.urls,
        "NECTARCUP_BACKUPS": backups_of(folder),
        "NECTARCUP_SECRET_KEY": os.environ.get("NECTARCUP_SECRET_KEY") or folder.secret_key(),
    }
