"""A pytest plugin that leaves the slow tests out, unless `--all` is given or they are named."""

from pathlib import Path

from tests.support.environment import TESTS

SLOW_FOLDERS = (TESTS / "browser", TESTS / "cluster", TESTS / "packaging")
WHOLE_EVENT = TESTS / "browser/test_evening.py"
"""The one browser test that always runs."""


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the slow tests too.")


def is_slow(item):
    is_in_slow_folder = any(map(item.path.is_relative_to, SLOW_FOLDERS))
    return bool(item.get_closest_marker("slow")) or (is_in_slow_folder and item.path != WHOLE_EVENT)


def _runs_slow_tests(config):
    named = {Path(config.invocation_params.dir, argument).resolve() for argument in config.args}
    return config.getoption("all") or not named & {TESTS, TESTS.parent}


def pytest_collection_modifyitems(config, items):
    if not _runs_slow_tests(config):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


def pytest_terminal_summary(terminalreporter, config):
    if not _runs_slow_tests(config):
        terminalreporter.write_line("The slow tests were left out. Add --all to run them too.")
