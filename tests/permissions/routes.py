"""The site's routes, and the request that a row of `table.py` makes of one."""

from django.urls import URLResolver, get_resolver, reverse

from tests.permissions.rows import filled
from tests.permissions.table import ROUTES


def walk(patterns, namespace="", prefix="", arguments=()):
    """Each route's key in the table, its whole pattern, and the names of its arguments."""
    for one in patterns:
        pattern, names = prefix + str(one.pattern), (*arguments, *one.pattern.regex.groupindex)
        if not isinstance(one, URLResolver):
            yield (namespace + one.name if one.name else pattern), pattern, names
        elif one.namespace == "admin":
            yield "admin:*", pattern, ()
        else:
            inner = f"{namespace}{one.namespace}:" if one.namespace else namespace
            yield from walk(one.url_patterns, inner, pattern, names)


def site_routes():
    """A nameless route that stands in front of a named one is tried under that name.

    Of two patterns with one name, the first stands for both.
    """
    found = list(walk(get_resolver().url_patterns))[::-1]
    named = {pattern for key, pattern, _ in found if key != pattern}
    return {key: names for key, pattern, names in found if key != pattern or key not in named}


METHODS = ("get", "post", "put", "patch", "delete")
ARGUMENTS = site_routes()


def request_of(key, method, values, at=None):
    """`at` are arguments that override the row's own."""
    row = ROUTES[key]
    given = values | filled(row.at, values) | (at or {})
    if key.endswith("/"):
        path = f"/{key}"
    else:
        path = reverse(key.replace("*", "index"), kwargs={n: given[n] for n in ARGUMENTS[key]})
    return method, path, filled(row.query if method == "get" else row.data, values)


def methods_of(key):
    return [method for method in METHODS if getattr(ROUTES[key], method) is not None]


def humblest(roles):
    """Whoever has the fewest rights stands for all who are let in, since whole pages are slow."""
    order = ["anonymous", "guest", "stranger", "entrant", "member", "referee", "organizer"]
    return [role for role in order if role in roles][:1] or sorted(roles)
