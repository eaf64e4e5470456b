"""What the OpenAPI schema says of every operation."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import SAFE_METHODS

from frontend.api import idempotency
from frontend.api.permissions import scope_needed
from frontend.api.serializers import ErrorSerializer

_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
_KEY = OpenApiParameter(
    idempotency.HEADER,
    {"type": "string", "pattern": idempotency.KEY_PATTERN},
    OpenApiParameter.HEADER,
    description="A new value for each request, such as a UUID. Sent again with the same one within "
    "24 hours, the request is not carried out again, and gets its first reply.",
)
_WALL_TIME = r"^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9](\.[0-9]+)?)?$"


class Operation(AutoSchema):
    def get_operation_id(self) -> str:
        """Generated clients name a method after it, which `calendar.ics` would spoil."""
        return super().get_operation_id().replace(".ics", "")

    def get_summary(self) -> str:
        return self._docstring().partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        scope = scope_needed(self.view, self.method)
        needs = f"A token needs the scope `{scope}`." if scope else ""
        return "\n\n".join(filter(None, [self._docstring().partition("\n")[2].strip(), needs]))

    def get_auth(self) -> list[Any]:
        ways = [way for way in super().get_auth() if way]
        return ways if scope_needed(self.view, self.method) else [*ways, {}]

    def get_override_parameters(self) -> list[Any]:
        takes_key = self.method not in SAFE_METHODS and scope_needed(self.view, self.method)
        return [*super().get_override_parameters(), *([_KEY] if takes_key else [])]

    def get_filter_backends(self) -> list[Any]:
        """A list without filters need not be of a model."""
        has_filters = hasattr(self.view, "filterset_class") or hasattr(
            self.view, "filterset_fields"
        )
        return super().get_filter_backends() if has_filters else []

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            content = {"application/json": {"schema": error}}
            operation["responses"] |= {
                "429": {
                    "description": "Too many requests.",
                    "headers": {"Retry-After": _RETRY_AFTER},
                    "content": content,
                },
                "4XX": {"description": "Nothing has changed.", "content": content},
            }
        return operation

    def _map_serializer_field(self, *args: Any, **kwargs: Any) -> Any:
        schema = super()._map_serializer_field(*args, **kwargs)
        if schema:
            schema.pop("x-spec-enum-id", None)  # Only for the hook that names choices.
            if schema.get("format") == "time":  # That format has an offset, and a wall clock none.
                del schema["format"]
                schema["pattern"] = _WALL_TIME
        return schema

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        schema = super()._map_basic_serializer(serializer, direction)
        if direction == "request" and serializer.is_strict:
            schema["additionalProperties"] = False
        return schema

    def _docstring(self) -> str:
        return super().get_description()
