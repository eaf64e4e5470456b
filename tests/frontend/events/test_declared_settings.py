"""Whatever `Terms` declares is in the model, the form and the API, and nothing else is."""

from dataclasses import replace

import pytest
from django.db import models

from frontend.api.events.event_shapes import EventSerializer, EventTermsSerializer
from frontend.pages.organize.setup.event_form import EventForm
from games.registry import get_game
from tournaments.events.models import Event
from tournaments.events.settings.checks import settle_terms
from tournaments.events.settings.kinds import Choice, Number, Span, Switch
from tournaments.events.settings.presets import blank_terms
from tournaments.events.settings.terms import SECTIONS, SETTINGS, BadTerm

pytestmark = pytest.mark.django_db

NOT_CHOSEN = {
    *("id", "organization", "created_by", "created_at", "join_code", "rules_version"),
    *("clock_rate", "recurrence", "occurrence", "usual_starts_at", "usual_words", "usual_settings"),
    *("status", "announced_at", "started_at", "ended_at", "keeps_ranks", "cancel_reason"),
    *("remind_at", "due_at", "attempts", "hidden_at"),
}
"""The columns that the site keeps for itself."""
COLUMNS = {column.name: column for column in Event._meta.concrete_fields}


@pytest.fixture
def terms():
    return replace(blank_terms(get_game("beesmart")), name="Cup")


def test_every_column_that_is_chosen_is_declared_and_the_reverse():
    assert COLUMNS.keys() - NOT_CHOSEN == SETTINGS.keys() - {"stages", "repeats"}


def test_a_column_holds_just_what_its_setting_allows(terms):
    for name in SETTINGS.keys() & COLUMNS.keys():
        column, setting = COLUMNS[name], SETTINGS[name]
        assert isinstance(column, models.BooleanField) == isinstance(setting, Switch), name
        assert isinstance(column, models.IntegerField) == isinstance(setting, Number), name
        assert column.choices == (setting.choices if isinstance(setting, Choice) else None), name
        assert column.null == bool(isinstance(setting, Number) and setting.unset), name
        if isinstance(setting, Number):
            for limit in setting.limits:
                column.run_validators(limit)
        if isinstance(setting, Span):
            assert not any(map(setting.problem, setting.offered)), name


def test_the_api_takes_and_shows_every_setting():
    taken = EventTermsSerializer().fields
    assert {name for name, field in taken.items() if not field.read_only} == SETTINGS.keys()
    assert EventSerializer().fields.keys() >= SETTINGS.keys()


def test_the_form_shows_every_setting_once(terms):
    folded = [
        row.name
        for fold in EventForm(terms).folds()
        if fold.title in SECTIONS
        for row in fold.fields
    ]
    in_the_template = ["name", "game", "stages", "starts_at", "time_zone", "options"]
    assert sorted(folded + in_the_template) == sorted(SETTINGS)


def test_a_value_that_is_not_allowed_is_refused_by_name(terms):
    wrong = [(name, "other") for name, one in SETTINGS.items() if isinstance(one, Choice)]
    for name, one in SETTINGS.items():
        if isinstance(one, Number):
            wrong += [(name, one.limits[0] - 1), (name, one.limits[1] + 1)]
    for name, value in wrong:
        with pytest.raises(BadTerm, match="Choose from") as refused:
            settle_terms(replace(terms, **{name: value}))
        assert refused.value.term == name
