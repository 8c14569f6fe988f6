from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import JavaScriptCatalog, set_language

from accounts.forms import AdminLoginForm
from games.runtime.rest import errors
from gomoku_site.manifest import manifest
from gomoku_site.middleware import failures
from gomoku_site.serving.health import healthz

admin.site.login_form = AdminLoginForm
admin.site.site_header = admin.site.site_title = _("Gomoku")

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = failures.server_error

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("jsi18n/", JavaScriptCatalog.as_view(packages=["gomoku_site"]), name="javascript-catalog"),
]
