from django.urls import include, path

from frontend.pages.ranked.circuits import managing, public

circuit_pages = [
    path("", public.circuit_page, name="circuit"),
    path("edit/", managing.edit, name="circuit-edit"),
    path("close/", managing.close, name="circuit-close"),
    path("reopen/", managing.reopen, name="circuit-reopen"),
    path("add/", managing.add_event, name="circuit-add-event"),
    path("remove/", managing.remove_event, name="circuit-remove-event"),
]

urlpatterns = [
    path("organizations/<slug:slug>/circuits/new/", managing.create, name="circuit-create"),
    path("circuits/<slug:circuit_id>/", include(circuit_pages)),
]
