from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, rows: Any, size: int = 30) -> "Page[Any]":
    """The one that `parts/pager.html` has linked to."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
