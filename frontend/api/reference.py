"""The OpenAPI schema, and the page on which to browse and try it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint


@cache
def openapi() -> dict[str, Any]:
    """It changes only with the code, and takes a while to make."""
    return SchemaGenerator().get_schema(public=True)


class Schema(Endpoint):
    schema = None
    renderer_classes = (OpenApiJsonRenderer2, OpenApiJsonRenderer)

    def get(self, request: Request) -> Response:
        return Response(openapi())


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html")
