"""Django's settings. What an operator may change comes from the environment."""

import os
from urllib.parse import urlsplit

import environ

from config import environment
from config.connections import SESSION_SQL, broker_options, broker_url, database_options
from config.static_files import fingerprinted_url
from tournaments.core.limits import read_limits
from workers.schedule import GAPS_MS, QUEUES

SECRET_KEY = environment.text("NECTARCUP_SECRET_KEY")
DEBUG = environment.switch("NECTARCUP_DEBUG")

SITE_URL = environment.site_address("NECTARCUP_SITE_URL")
_site = urlsplit(SITE_URL)
_site_host = f"[{_site.hostname}]" if ":" in str(_site.hostname) else str(_site.hostname)
ALLOWED_HOSTS = [
    _site_host,
    "localhost",
    "127.0.0.1",
    "[::1]",
    *environment.names("NECTARCUP_ALLOWED_HOSTS"),
]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
_has_tls = _site.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _has_tls
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = ["^healthz", "^metrics$"]  # These are also asked from behind the proxy.
_hsts_days = environment.whole_number("NECTARCUP_HSTS_DAYS", 30, most=3650)
SECURE_HSTS_SECONDS = _hsts_days * 24 * 60 * 60 if _has_tls else 0
# These bind other sites under the same domain, and for long, so they are the operator's choice.
SECURE_HSTS_INCLUDE_SUBDOMAINS = environment.switch("NECTARCUP_HSTS_SUBDOMAINS")
SECURE_HSTS_PRELOAD = environment.switch("NECTARCUP_HSTS_PRELOAD")
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They ask for those two.
# A web process speaks no TLS, so an https site has a proxy. Any other is not assumed to.
TRUSTED_PROXIES = environment.networks("NECTARCUP_TRUSTED_PROXIES") or (
    ["127.0.0.1", "::1"] if _has_tls else []
)
"""Only these are believed about a client's address and scheme."""
# A page's messages can name anyone, so they are never kept in the database with a session.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# A guest's history hangs on the session, so it lasts for a year from its last use.
SESSION_ENGINE = "tournaments.players.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Browsers ignore this header over plain HTTP, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _has_tls else None

CLOCK_RATE = environment.positive_number("NECTARCUP_CLOCK_RATE", 1)
"""New matches run this many times faster than real time."""

SEASON_DAYS = environment.whole_number("NECTARCUP_SEASON_DAYS", 56, least=1, most=3650)
"""The length of the seasons that are yet to open."""

LIMITS = read_limits(os.environ)

INSTALLED_APPS = [
    "frontend",
    "tournaments.events",
    "tournaments.fair_play",
    "tournaments.ranked",
    "tournaments.matches",
    "tournaments.notices",
    "tournaments.players",
    "tournaments.ratings",
    "tournaments.receipts",
    "allauth",
    "allauth.account",
    "csp",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "config.monitoring.probes.answer_probes_at_any_host",
    "frontend.compression.CompressionMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "frontend.indexing.noindex_by_default",
    # Pages are live or personal, and Back on a shared tablet must not show the last visitor's.
    "django.views.decorators.cache.never_cache",
    "frontend.once.forms.forms_take_effect_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "frontend.route_access.RouteAccessMiddleware",
    "frontend.refusals.RefusalMiddleware",
    "frontend.wrong_method.explain_wrong_method",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "frontend.templatetags.pages",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.context.visitor",
            ],
        },
    },
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

_database_url = environment.service_url(
    "DATABASE_URL", ["postgres", "postgresql"], "postgres://user:password@host/name"
)
DATABASES = {"default": environ.Env.db_url_config(_database_url)}
DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
# Only web processes have a pool: a thread per request would leak lasting connections, and a pool
# does not survive a worker's fork.
_pool_size = environment.whole_number("NECTARCUP_DATABASE_POOL", 0)
DATABASES["default"]["OPTIONS"] = database_options(
    DATABASES["default"].get("OPTIONS", {}), _pool_size
)
DATABASES["default"]["CONN_MAX_AGE"] = 0 if _pool_size else 600
DATABASE_SESSION_SQL = SESSION_SQL
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.service_url("REDIS_URL", ["redis", "rediss", "unix"], "redis://host:6379/0")
REDIS_TIMEOUT_S = 2
CHANNEL_LAYERS = {"default": {"BACKEND": "tournaments.core.channel_layer.PubSubChannelLayer"}}

CELERY_BROKER_URL = broker_url(REDIS_URL)
CELERY_BROKER_TRANSPORT_OPTIONS = broker_options()
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "events"
CELERY_TASK_ROUTES = {f"{queue}.*": {"queue": queue} for queue in QUEUES}
NUDGE_GAPS_MS = GAPS_MS
# Otherwise Celery connects to PostgreSQL anew for every task. `config.celery` checks its health.
CELERY_DB_REUSE_MAX = 10_000

AUTH_USER_MODEL = "players.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
AUTHENTICATION_BACKENDS = ["tournaments.players.backends.AccountBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "frontend.pages.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "frontend.pages.accounts.forms.AddEmailForm",
    "change_password": "frontend.pages.accounts.forms.ChangePasswordForm",
    "login": "frontend.pages.accounts.forms.LoginForm",
    "reauthenticate": "frontend.pages.accounts.forms.ReauthenticateForm",
    "reset_password": "frontend.pages.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "frontend.pages.accounts.forms.ResetPasswordKeyForm",
    "signup": "frontend.pages.accounts.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_CHANGE_EMAIL = True
# With this, allauth lets several accounts give one address. Only one of them can confirm it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_RATE_LIMITS = False  # `tournaments.core.throttling` counts in its place.
# `frontend.body_limit` has refused what is larger, before Django would spool it.
DATA_UPLOAD_MAX_MEMORY_SIZE = max(LIMITS.body_bytes, LIMITS.import_bytes)
CACHES = {
    "default": {
        "BACKEND": "tournaments.core.cache.FallbackCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": dict.fromkeys(["socket_timeout", "socket_connect_timeout"], REDIS_TIMEOUT_S),
    }
}

_log_format = environment.choice("NECTARCUP_LOG_FORMAT", ["plain", "json"])
_mail_url = environment.service_url(
    "EMAIL_URL", list(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587", default=""
)
SENDS_MAIL = bool(_mail_url)
# Mail holds secret links, which suit a terminal but not a log that is collected.
_prints_mail = environment.switch("NECTARCUP_PRINT_MAIL", default=_log_format != "json")
_unsent_mail = "consolemail://" if _prints_mail else "dummymail://"
vars().update(environ.Env.email_url_config(_mail_url or _unsent_mail))
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = environment.text("NECTARCUP_MAIL_FROM", f"Nectar Cup <noreply@{_site_host}>")

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = fingerprinted_url()

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "frontend.api.authentication.BearerAuthentication",
        "frontend.api.authentication.BrowserAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["frontend.api.permissions.HasScope"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "frontend.api.pagination.Pages",
    "DEFAULT_PARSER_CLASSES": ["frontend.api.parsers.ShallowJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "frontend.api.schema.Operation",
    "EXCEPTION_HANDLER": "frontend.api.errors.handle",
    "DEFAULT_METADATA_CLASS": None,
    "URL_FORMAT_OVERRIDE": None,
    # An error can quote half a surrogate pair, which only an escape can carry.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Nectar Cup",
    "VERSION": "1",
    "DESCRIPTION": "Everything that a player or an organizer can do on this site. Send a token "
    "from your account page as `Authorization: Bearer TOKEN`, or get a guest's from `guests/`.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # A request may have no further fields, and a reply may gain some.
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay with their field, where many a `status` and `kind` need no names of their own.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

BACKUPS = environment.folder_or_off("NECTARCUP_BACKUPS")
BACKUP_DAYS = environment.whole_number("NECTARCUP_BACKUP_DAYS", 14, least=1, most=3650)

METRICS_TOKEN = environment.text("NECTARCUP_METRICS_TOKEN", "")
HEARTBEAT_FILE = environment.writable_file("NECTARCUP_HEARTBEAT_FILE")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "config.monitoring.logs.JsonLines"},
    },
    "filters": {"routes": {"()": "config.monitoring.logs.RouteForPath"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": _log_format,
            "filters": ["routes"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # A collected log shows each start. `up` tells of its own.
        "config.process": {"level": "INFO" if _log_format == "json" else "WARNING"},
        "config.backups": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal or a wrong address is no news to the operator.
        "django.request": {"level": "ERROR"},
    },
}
