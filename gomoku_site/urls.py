from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.utils.functional import lazy
from django.views.i18n import JavaScriptCatalog, set_language

from accounts.forms import AdminLoginForm
from accounts.site.models import current
from games.runtime.rest import errors
from gomoku_site.manifest import manifest
from gomoku_site.middleware import failures
from gomoku_site.serving.health import healthz

admin.site.login_form = AdminLoginForm
admin.site.site_header = admin.site.site_title = lazy(lambda: current().shown_name, str)()

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = failures.server_error

_catalogue = JavaScriptCatalog.as_view(packages=["gomoku_site"])

urlpatterns = [
    path("", include("games.urls")),
    path("accounts/", include("accounts.urls")),
    path("site/", include("accounts.site.urls")),
    path("admin/", admin.site.urls),
    path("healthz", login_not_required(healthz)),
    path("manifest.webmanifest", login_not_required(manifest), name="manifest"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("jsi18n/", login_not_required(_catalogue), name="javascript-catalog"),
]
