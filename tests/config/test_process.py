import os
import subprocess
import sys
from pathlib import Path

import pytest

AUTOGROUP = Path("/proc/self/autogroup")
GIVE_WAY = f"""
import os, pathlib
from config.process import give_way
give_way(3)
group = pathlib.Path("{AUTOGROUP}")
print(os.nice(0), *group.read_text().split()[-1:] if group.exists() else ())
"""


@pytest.mark.parametrize("leads_a_session", [True, False])
def test_a_process_gives_way_and_lowers_no_session_but_its_own(leads_a_session):
    ours = AUTOGROUP.read_text().split()[-1:] if AUTOGROUP.exists() else []
    command = [sys.executable, "-c", GIVE_WAY]
    said = subprocess.check_output(command, start_new_session=leads_a_session, text=True)
    niceness, *of_session = said.split()
    assert int(niceness) == min(19, os.nice(0) + 3)
    if ours:
        assert of_session == ([niceness] if leads_a_session else ours)
