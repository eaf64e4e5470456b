from celery import shared_task

from tournaments.core.due import sweep
from tournaments.ranked.ladders import driver, joining
from tournaments.ranked.models import Challenge

shared_task(driver.advance_challenge, name=driver.ADVANCE_TASK)


@shared_task(name="events.sweep_challenges")
def sweep_challenges() -> None:
    sweep(Challenge.objects.all(), driver.ADVANCE_TASK)
    joining.drop_the_banned()
