"""What the operator may do with the platform's rows: look at them, less their secrets."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest


class ReadOnlyAdmin(admin.ModelAdmin):
    """An edit here would pass by the locks, the audit log and the notices of the services."""

    secrets: Sequence[str] = ()
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        shown = [one.name for one in self.opts.concrete_fields if one.name not in self.secrets]
        return [*shown, *self.readonly_fields]

    def get_list_select_related(self, request: HttpRequest) -> list[str]:
        """A personal organization goes by its player's name."""
        columns = [one.name for one in self.opts.fields if one.is_relation]
        return [
            f"{name}__personal_of" if name == "organization" else name
            for name in columns
            if name in self.list_display
        ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """Django filters by any column in the address, so a secret could be read bit by bit."""
        is_secret = lookup.partition("__")[0] in self.secrets
        return not is_secret and super().lookup_allowed(lookup, value, request)


def show(model: type[Model], columns: str, *, find: str = "", by: str = "", hide: str = "") -> None:
    """Registers a model. Each argument holds field names, with spaces between."""
    admin.site.register(
        model,
        ReadOnlyAdmin,
        list_display=["pk", *columns.split()],
        search_fields=find.split(),
        list_filter=by.split(),
        secrets=hide.split(),
    )
