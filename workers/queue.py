from celery import shared_task

from tournaments.ranked.queue import driver
from tournaments.ranked.queue.news import RUN_TASK

shared_task(driver.run_queue, name=RUN_TASK)
