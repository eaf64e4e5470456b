from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("frontend.api.urls")),
    path("", include("frontend.urls")),
]
handler400 = "frontend.bad_request.explain_bad_request"
