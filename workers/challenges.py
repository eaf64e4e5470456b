from celery import shared_task

from tournaments.core.due import sweep
from tournaments.ranked.ladders import driver, joining
from tournaments.ranked.models import Challenge


@shared_task(name=driver.ADVANCE_TASK)
def advance_challenge(challenge_id: int) -> None:
    driver.advance_challenge(challenge_id)


@shared_task(name="events.sweep_challenges")
def sweep_challenges() -> None:
    sweep(Challenge.objects.all(), driver.ADVANCE_TASK)
    joining.drop_the_banned()
