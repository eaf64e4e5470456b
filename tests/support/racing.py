"""Runs functions at the same moment, each in a thread with a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from django.db import connection

from games.refusal import Refusal


def race(*runners):
    """What each returned, in order."""
    start = Barrier(len(runners))

    def run(runner):
        try:
            start.wait()
            return runner()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as threads:
        return list(threads.map(run, runners))


def outcomes(*deeds):
    """Each deed is a service with its arguments. Gives "done" or a refusal's code for each."""

    def attempt(service, *arguments):
        try:
            service(*arguments)
        except Refusal as refusal:
            return refusal.code
        return "done"

    return sorted(race(*(partial(attempt, *deed) for deed in deeds)))


def elsewhere(work):
    def and_hang_up():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(and_hang_up).result()
