"""A token does only what its scopes allow. A browser's session has them all."""

from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from frontend.api.authentication import Caller


def scope_needed(view: object, method: str | None) -> str | None:
    """See `Endpoint`."""
    return getattr(view, "read_scope" if method in SAFE_METHODS else "scope", None)


def require_scope(caller: Caller, scope: str) -> None:
    if not caller.has_scope(scope):
        raise PermissionDenied(f"Use a token with the scope '{scope}'.", "scope_needed")


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        scope = scope_needed(view, request.method)
        if scope is None:
            return True
        if not isinstance(request.auth, Caller):
            return False
        require_scope(request.auth, scope)
        return True
