from celery import shared_task

from tournaments.due import sweep
from tournaments.ladders.challenges import driver, joining
from tournaments.ladders.models import Challenge


@shared_task(name=driver.ADVANCE_TASK)
def advance_challenge(challenge_id: int) -> None:
    driver.advance_challenge(challenge_id)


@shared_task(name="events.sweep_challenges")
def sweep_challenges() -> None:
    sweep(Challenge.objects.all(), driver.ADVANCE_TASK)
    joining.drop_the_banned()
