"""The short form of the fault test. `benchmarks/run faults` is the long one."""

import pytest

from benchmarks.faults.cluster import WEB, running_cluster
from benchmarks.faults.forms import SHORT
from benchmarks.faults.trial import run_trial
from benchmarks.suite import Spoiled


@pytest.fixture(scope="module")
def cluster():
    with running_cluster(SHORT.clock_rate, durable=False) as running:
        yield running
        for log in sorted(running.logs.iterdir()):
            print(f"== {log.name}", *log.read_text(errors="replace").splitlines()[-40:], sep="\n")


def test_an_event_loses_nothing_to_any_fault(cluster):
    figures = run_trial(cluster, SHORT, seed=1)

    assert len(figures["faults"]) == 12
    assert all(fault["matches_playing"] for fault in figures["faults"].values())
    # A web process exits if it starts before PostgreSQL. Nothing else may.
    assert set(figures["processes_that_died"]) <= set(WEB)
    assert {"events.settle_results", "events.advance_event", "ratings.rate_arrivals"} <= set(
        figures["tasks_doubled"]
    )


def test_it_fails_without_the_outage_pause(cluster):
    """Comes last, since the site stays without."""
    with pytest.raises(Spoiled, match=r"the sand ran on for .* while the site was down"):
        run_trial(cluster, SHORT, seed=1, without="outage-pause")
