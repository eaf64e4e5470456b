"""Runs beat, which sends the workers their sweeps. Settings come from the environment."""

import argparse

from config.process import begin_log, load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(arguments: argparse.Namespace) -> None:
    load_settings()
    begin_log("beat process")

    from config.celery import app

    # Due work is kept in the database, so the schedule needs no file that a crash could spoil.
    app.start(["--quiet", "beat", "--scheduler=celery.beat:Scheduler", "--loglevel=warning"])
