"""What `web`, `worker` and `beat` do first. They use no data folder, only the environment."""

import logging
import logging.config
import os
import resource
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from config.environment import require

logger = logging.getLogger(__name__)

STORES_AND_KEY = ("DATABASE_URL", "REDIS_URL", "NECTARCUP_SECRET_KEY")


def load_settings() -> None:
    """Before uvicorn or Celery can bury a bad setting in a traceback of its own."""
    require(*STORES_AND_KEY, "NECTARCUP_SITE_URL")
    # NumPy would otherwise start a thread per core in every process, to no use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    settings = import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
    logging.config.dictConfig(settings.LOGGING)


def allow_many_files() -> None:
    """Each socket is an open file, and many systems allow 1,024 until a process asks for more."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # macOS states a ceiling that it then refuses.
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def give_way(niceness: int) -> None:
    """Where cores are short, lets web processes and PostgreSQL go first.

    Linux may share the CPU among sessions before it looks at their processes, so a process that
    leads a session, as the launcher's do, lowers that too.
    """
    os.nice(niceness)
    if os.getsid(0) != os.getpid():
        return
    for _ in range(10):
        try:
            Path("/proc/self/autogroup").write_text(str(os.nice(0)))
        except BlockingIOError:  # All of a machine's users together may do this ten times a second.
            time.sleep(0.1)
        except OSError:
            return
        else:
            return


def begin_log(role: str) -> None:
    """From here on, all that the process has to say goes through the log, in its format."""
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: logger.critical("The %s has crashed", role, exc_info=error)
    logger.info("The %s is starting", role)
