"""The application that uvicorn serves: pages and the API, sockets, and the live services."""

import os
import sys

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.urls import get_resolver

from config.collector import calm_collector
from config.monitoring.probes import PROBES
from config.static_files import with_static_files
from frontend.admission import with_admission
from frontend.body_limit import with_body_limit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ.setdefault("NECTARCUP_DATABASE_POOL", "10")

django_pages = get_asgi_application()

from config.monitoring.web import Monitored  # noqa: E402 - Needs Django to be set up.
from frontend.sockets import lifespan, sockets  # noqa: E402

pages = with_static_files(with_body_limit(with_admission(django_pages, exempt=PROBES)))
application = Monitored(
    ProtocolTypeRouter({"http": pages, "websocket": sockets, "lifespan": lifespan})
)

get_resolver().url_patterns  # noqa: B018 - Imports every view.
calm_collector()
# After each system call the event loop waits this long for a page's thread to let it run again.
sys.setswitchinterval(0.0002)
