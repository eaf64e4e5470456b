"""Thin Celery tasks, named after their queue, and the schedule of sweeps."""
