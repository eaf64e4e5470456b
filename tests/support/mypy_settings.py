"""Lets mypy's Django plugin load the settings. It never connects to anything."""

import os

os.environ.setdefault("DATABASE_URL", "postgres:///unused")
os.environ.setdefault("REDIS_URL", "unix:///unused?db=0")
os.environ.setdefault("NECTARCUP_SECRET_KEY", "unused")

from config.settings import *  # noqa: F403
