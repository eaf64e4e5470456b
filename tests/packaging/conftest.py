import shutil

import pytest

from tests.support.environment import TESTS

NOT_SOURCE = (".*", "__pycache__", "data", "dist", "node_modules")


@pytest.fixture
def checkout(scratch):
    """The working tree as a fresh clone would have it, so uncommitted changes are tested too."""

    def ignore(folder, names):
        patterns = NOT_SOURCE if folder == str(TESTS.parent) else ("__pycache__",)
        return shutil.ignore_patterns(*patterns)(folder, names) - {".gitignore"}

    return shutil.copytree(TESTS.parent, scratch / "nectar cup", ignore=ignore)
