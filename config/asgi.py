"""The application that uvicorn serves: pages and the API, sockets, and the live services."""

import os
import sys

import django
from channels.routing import ProtocolTypeRouter
from django.urls import reverse

from config.collector import calm_collector
from config.static_files import with_static_files
from frontend.body_limit import with_body_limit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("NECTARCUP_DATABASE_POOL", "10")

django.setup(set_prefix=False)

from config.handler import ThreadedHandler  # noqa: E402 - Needs Django to be set up.
from config.monitoring.web import Monitored  # noqa: E402
from frontend.sockets import lifespan, sockets  # noqa: E402

pages = with_static_files(with_body_limit(ThreadedHandler()))
application = Monitored(
    ProtocolTypeRouter({"http": pages, "websocket": sockets, "lifespan": lifespan})
)

reverse("api:docs")  # Imports every view and indexes the routes, so that no visitor waits for it.
calm_collector()
# After each system call the event loop waits this long for a page's thread to let it run again.
sys.setswitchinterval(0.0002)
