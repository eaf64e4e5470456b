from django.urls import include, path

from frontend.api.organizations import invitations, members, profiles

of_organization = [
    path("", profiles.OneOrganization.as_view(), name="organization"),
    path("log/", profiles.OrganizationLog.as_view(), name="organization-log"),
    path("join/", members.Join.as_view(), name="organization-join"),
    path("leave/", members.Leave.as_view(), name="organization-leave"),
    path("members/", members.Members.as_view(), name="organization-members"),
    path("members/<int:player_id>/", members.Member.as_view(), name="organization-member"),
    path("invitations/", invitations.Invitations.as_view(), name="organization-invitations"),
    path(
        "invitations/<int:invitation_id>/",
        invitations.OneInvitation.as_view(),
        name="organization-invitation",
    ),
]

urlpatterns = [
    path("organizations/", profiles.Organizations.as_view(), name="organizations"),
    path("me/memberships/", members.OwnMemberships.as_view(), name="my-memberships"),
    path("me/invitations/", invitations.OwnInvitations.as_view(), name="my-invitations"),
    path(
        "me/invitations/<int:invitation_id>/accept/",
        invitations.accept,
        name="my-invitation-accept",
    ),
    path(
        "me/invitations/<int:invitation_id>/decline/",
        invitations.decline,
        name="my-invitation-decline",
    ),
    path("invitation-links/<slug:secret>/", invitations.Link.as_view(), name="invitation-link"),
    path(
        "invitation-links/<slug:secret>/accept/",
        invitations.accept_link,
        name="invitation-link-accept",
    ),
    path("organizations/<slug:slug>/", include(of_organization)),
]
