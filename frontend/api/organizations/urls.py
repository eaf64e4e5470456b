from django.urls import include, path

from frontend.api.organizations import invitations, members, profiles

of_organization = [
    path("", profiles.OneOrganization.as_view(), name="organization"),
    path("log/", profiles.OrganizationLog.as_view(), name="organization-log"),
    path("join/", members.join, name="organization-join"),
    path("leave/", members.leave, name="organization-leave"),
    path("members/", members.Members.as_view(), name="organization-members"),
    path("members/<int:player_id>/", members.Member.as_view(), name="organization-member"),
    path("invitations/", invitations.Invitations.as_view(), name="organization-invitations"),
    path("invitations/<int:invitation_id>/", invitations.revoke, name="organization-invitation"),
]

of_own_invitations = [
    path("", invitations.list_own_invitations, name="my-invitations"),
    path("<int:invitation_id>/accept/", invitations.accept, name="my-invitation-accept"),
    path("<int:invitation_id>/decline/", invitations.decline, name="my-invitation-decline"),
]
of_link = [
    path("", invitations.show_link, name="invitation-link"),
    path("accept/", invitations.accept_link, name="invitation-link-accept"),
]

urlpatterns = [
    path("organizations/", profiles.Organizations.as_view(), name="organizations"),
    path("me/memberships/", members.OwnMemberships.as_view(), name="my-memberships"),
    path("me/invitations/", include(of_own_invitations)),
    path("invitation-links/<slug:secret>/", include(of_link)),
    path("organizations/<slug:slug>/", include(of_organization)),
]
