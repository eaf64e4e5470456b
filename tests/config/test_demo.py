import pytest

from config.launcher.locks import wait_until
from tests.support.site import running_site


@pytest.mark.slow
def test_the_demo_plays_its_events_and_leaves_one_running():
    with running_site("--demo", clock_rate=1) as site:
        site.await_output("Bots are playing")
        statuses = site.python(
            """
            import time
            from tournaments.events.models import Event
            from tournaments.ratings.models import Rating

            for _ in range(170):
                rated_games = Rating.objects.values("pool").distinct().count()
                if Event.objects.filter(status="finished").count() == rated_games == 3:
                    break
                time.sleep(1)
            print(*sorted(Event.objects.values_list("status", flat=True)), rated_games)
            """
        )
        assert statuses == "finished finished finished running 3"
        with site.client() as visitor:
            assert wait_until(
                lambda: ">Watch</a>" in visitor.get("/").text.partition("Live now")[2], 60
            )
        assert site.manage("seed_demo") == ""
        assert site.manage("verify").startswith("No differences")
        assert "Traceback" not in site.output
