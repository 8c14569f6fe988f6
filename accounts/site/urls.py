from django.urls import re_path

from accounts.site import views
from accounts.site.models import PAGES

urlpatterns = [
    re_path(rf"^(?P<page>{'|'.join(PAGES)})/$", views.page, name="site_page"),
    re_path(r"^logo/(?P<version>[0-9a-f]{16})\.png$", views.logo, name="site_logo"),
    re_path(r"^accent/(?P<colour>[0-9a-f]{6})\.css$", views.accent_sheet, name="site_accent"),
]
