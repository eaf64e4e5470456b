"""What `web`, `worker` and `beat` do first. They use no data folder, only the environment."""

import importlib
import os

from config.launcher.errors import LaunchError

STORES_AND_KEY = ("DATABASE_URL", "REDIS_URL", "NECTARCUP_SECRET_KEY")


def require(*names: str) -> None:
    if missing := [name for name in names if not os.environ.get(name)]:
        listed = " and ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
        raise LaunchError(f"Set {listed} in the environment, or run it all with 'nectarcup up'.")


def load_settings() -> None:
    """Before uvicorn or Celery can bury a bad setting in a traceback of its own."""
    require(*STORES_AND_KEY, "NECTARCUP_SITE_URL")
    # NumPy would otherwise start a thread per core in every process, to no use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    importlib.import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
