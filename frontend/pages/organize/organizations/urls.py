from django.urls import include, path

from frontend.pages.organize.organizations import home, invited, people, profile, public

organization_pages = [
    path("", public.organization_page, name="organization"),
    path("join/", public.join, name="organization-join"),
    path("leave/", public.leave, name="organization-leave"),
    path("edit/", profile.edit, name="organization-edit"),
    path("log/", profile.log, name="organization-log"),
    path("people/", people.people, name="organization-people"),
    path("people/invite/", people.invite, name="organization-invite"),
    path("people/<int:player_id>/role/", people.change_role, name="organization-role"),
    path("people/<int:player_id>/remove/", people.remove, name="organization-remove"),
    path("invitations/<int:invitation_id>/revoke/", people.revoke, name="organization-revoke"),
]

urlpatterns = [
    path("organize/", home.home, name="organize"),
    path("organizations/", public.directory, name="organizations"),
    path("organizations/new/", profile.create, name="organization-create"),
    path("organizations/<slug:slug>/", include(organization_pages)),
    path("invitations/<int:invitation_id>/", invited.by_name, name="invitation"),
    path("invitations/link/<slug:secret>/", invited.by_link, name="invitation-link"),
]
