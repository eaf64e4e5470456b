from django.contrib import admin
from django.urls import include, path

from config.monitoring.metrics import metrics

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("frontend.api.urls")),
    path("metrics", metrics, name="metrics"),
    path("", include("frontend.urls")),
]
handler400 = "frontend.bad_request.explain_bad_request"
