from celery import shared_task

from tournaments.notices import mail

# On the queue that can best afford to wait for a mail server: no move or round depends on it.
shared_task(name="ratings.send_due_mail")(mail.send_due_mail)
