"""A pytest plugin that makes a skip hard to miss, and in CI makes it a failure."""

import os
from collections import Counter

import pytest

EXCUSED = "shared/data"
"""Those data sets are not part of the repository, so no checkout can be blamed for lacking them."""


def _reason(report):
    return report.longrepr[2].removeprefix("Skipped: ")


def _refuse_in_ci(report):
    in_ci = os.environ.get("CI", "").lower() in {"true", "1"}
    is_skip = report.skipped and not hasattr(report, "wasxfail")
    if in_ci and is_skip and EXCUSED not in _reason(report):
        report.longrepr = f"Nothing may be skipped in CI: {_reason(report)}"
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_in_ci((yield))


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if skipped:
        terminalreporter.write_sep("!", f"{len(skipped)} SKIPPED, NOT PASSED", red=True, bold=True)
    where = Counter((report.nodeid.split("::")[0], _reason(report)) for report in skipped)
    for (path, reason), count in sorted(where.items()):
        terminalreporter.write_line(f"{count:>4} in {path}: {reason}", red=True)
