from typing import Any

from django.conf import settings
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from tournaments.core.limits import is_deeper_than


class ShallowJsonParser(JSONParser):
    def parse(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            body = super().parse(*arguments, **keywords)
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
        if is_deeper_than(most := settings.LIMITS.json_depth, body):
            raise ParseError(f"Nest JSON at most {most} levels deep.")
        return body
