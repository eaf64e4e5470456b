"""The fields of an organization and of an invitation. The services check what is in them."""

from typing import Any

from django import forms

from frontend.links import absolute
from tournaments.organizations.founding import DESCRIPTION_LENGTH
from tournaments.organizations.models.organizations import NAME_LENGTH, SLUG_LENGTH
from tournaments.organizations.roles import STAFF_ROLES, Role

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class OrganizationForm(forms.Form):
    name = forms.CharField(label="Name", max_length=NAME_LENGTH)
    slug = forms.CharField(
        label="Address",
        max_length=SLUG_LENGTH,
        required=False,
        widget=forms.TextInput(_AS_TYPED | {"placeholder": "riverside-games-club"}),
    )
    description = forms.CharField(
        label="Description",
        required=False,
        widget=forms.Textarea({"rows": 6, "maxlength": DESCRIPTION_LENGTH}),
        help_text="Who you are, and when you meet. Markdown works: **bold**, lists, links.",
    )

    def __init__(self, *args: Any, is_personal: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        note = "Old links stop working if you change it."
        if not self.initial:
            note = "Leave it empty to make one from the name."
        self.fields["slug"].help_text = f"What follows {absolute('/organizations/')}. {note}"
        if is_personal:
            self.fields["name"].required = False
            self.fields["name"].help_text = "Empty, it goes by its founder's name."


class InvitationForm(forms.Form):
    role = forms.ChoiceField(
        label="Role",
        choices=[(role.value, role.label) for role in reversed(STAFF_ROLES)],
        initial=Role.REFEREE.value,
        widget=forms.RadioSelect({"class": "segments"}),
        help_text="Referees run the tables and results. Organizers also create events and manage "
        "entrants. Owners also manage this organization and its people.",
    )
    username = forms.CharField(
        label="Name or username",
        required=False,
        widget=forms.TextInput(_AS_TYPED),
        help_text="Leave it empty to get a link that you can send to anyone.",
    )
