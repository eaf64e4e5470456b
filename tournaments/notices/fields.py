from typing import Any

from django.db import models

from tournaments.messages import Message, from_json, to_json


class MessageField(models.JSONField):
    """A `Message`, stored as JSON."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return from_json(super().from_db_value(value, expression, connection))

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        value = super().pre_save(model_instance, add)
        if not isinstance(value, Message | None):
            raise TypeError(f"Give {self.name} a Message, made from a Wording.")
        return value

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(to_json(value) if isinstance(value, Message) else value)
