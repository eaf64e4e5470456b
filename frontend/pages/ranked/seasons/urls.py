from django.urls import path

from frontend.pages.ranked.seasons import tables

urlpatterns = [
    path("seasons/", tables.seasons, name="seasons"),
    path("seasons/<int:number>/", tables.table, name="season"),
    path("seasons/<int:number>/<game:game>/", tables.table, name="season-table"),
    path("seasons/<int:number>/<game:game>/<slug:variant>/", tables.table, name="season-table"),
]
