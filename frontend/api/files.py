"""Replies that are files. Their errors are JSON all the same."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from frontend.api.endpoints import Endpoint


class Download(Endpoint):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """`Accept: text/csv` is no reason to refuse, though no renderer makes that."""
        return super().perform_content_negotiation(request, force=True)


def gives_file(*content_types: str) -> Any:
    kinds = (content_type.partition(";")[0] for content_type in content_types)
    shapes = {"application/json": OpenApiTypes.OBJECT}
    return extend_schema(
        responses={(200, kind): shapes.get(kind, OpenApiTypes.BINARY) for kind in kinds}
    )
