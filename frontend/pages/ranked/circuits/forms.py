"""The fields of a circuit, and the one that it adds to an event's setup."""

from typing import Any

from django import forms

from tournaments.events.models import Event
from tournaments.events.models.events import NAME_LENGTH
from tournaments.events.settings.terms import DESCRIPTION_LENGTH
from tournaments.organizations.roles import organizations_run_by
from tournaments.players.models import Player
from tournaments.ranked.circuits.listings import circuit_of
from tournaments.ranked.circuits.organizing import move_event
from tournaments.ranked.models import Circuit


class CircuitForm(forms.Form):
    name = forms.CharField(label="Name", max_length=NAME_LENGTH)
    best_results = forms.IntegerField(
        label="Results that count",
        help_text="The best of each player. With 5, say, missing one evening of six costs nothing.",
        required=False,
        widget=forms.NumberInput({"placeholder": "All"}),
    )
    description = forms.CharField(
        label="Description",
        help_text="Markdown works: **bold**, lists, links.",
        required=False,
        widget=forms.Textarea({"rows": 4, "maxlength": DESCRIPTION_LENGTH}),
    )
    is_public = forms.BooleanField(
        label="Public",
        help_text="A public circuit takes only public events. A private one takes any, and gives "
        "no trophies. Your staff sees it, and so does anyone in one of its hidden events.",
        required=False,
        initial=True,
    )


class CircuitChoiceForm(forms.Form):
    """Has its field only where there is a circuit to choose."""

    def __init__(self, actor: Player, data: Any = None, event: Event | None = None) -> None:
        super().__init__(data)
        self.actor = actor
        current = circuit_of(event.pk) if event else None
        owners = [event.organization] if event else organizations_run_by(actor)
        offered = Circuit.objects.filter(organization__in=owners, closed_at=None).order_by("name")
        choices = [
            (one.pk, one.name if event else f"{one} ({one.organization})")
            for one in offered.select_related("organization__personal_of")
        ]
        if choices and not (current and current.closed_at):
            self.fields["circuit"] = forms.ChoiceField(
                label="Circuit",
                help_text="Its places count for that table. If it repeats, each one joins too.",
                choices=[("", "None"), *choices],
                initial=current.pk if current else "",
                required=False,
            )

    def save(self, event: Event) -> None:
        if "circuit" in self.data and self.has_changed():
            move_event(self.actor, event.pk, self.cleaned_data["circuit"])
