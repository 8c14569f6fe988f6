from pathlib import Path

import django_stubs_ext

from gomoku_site import environment

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
BACKUP_DIR = environment.backup_dir(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = environment.hosts()
LAN_URL = ""  # Set by `serve --lan`.
DATABASES = {"default": environment.database(DATA_DIR)}
REDIS_URL = environment.redis_url()
CHANNEL_LAYERS = environment.channel_layers()
GUESTS_ALLOWED = environment.switch("GOMOKU_GUESTS")
REGISTRATION_OPEN = environment.switch("GOMOKU_REGISTRATION")
STUN_URLS, TURN_URLS, TURN_SECRET, VOICE_DIRECT = environment.voice()
METRICS_TOKEN = environment.metrics_token()
globals().update(environment.smtp())

# A site behind a proxy is an HTTPS site. CSRF needs no list of origins: the proxy passes on Host.
PROXIES = environment.proxies()
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = bool(PROXIES)
SECURE_SSL_REDIRECT = bool(PROXIES)
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if PROXIES else 0
# HSTS for subdomains, and preloading, would bind other sites on the operator's domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "gomoku_site",
    "accounts",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "gomoku_site.serving.metrics.middleware",
    "gomoku_site.middleware.cors.ReadingCorsMiddleware",
    "games.runtime.page_slots.middleware",
    "django.middleware.security.SecurityMiddleware",
    "gomoku_site.middleware.content_policy.content_security_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "gomoku_site.middleware.bad_characters.middleware",
    "gomoku_site.middleware.embeds.middleware",
    "gomoku_site.middleware.time_zones.middleware",
    "gomoku_site.middleware.repeated_forms.middleware",
    "gomoku_site.middleware.open_tabs.keep_session_cookie",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "gomoku_site.middleware.open_tabs.keep_csrf_token",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "gomoku_site.middleware.admission.AdmissionMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "gomoku_site.middleware.failures.FailureMiddleware",
]
CSRF_FAILURE_VIEW = "gomoku_site.middleware.failures.csrf_failure"
ROOT_URLCONF = "gomoku_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "gomoku_site.template_loader.Loader",
                    [
                        "django.template.loaders.filesystem.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.operators_choices",
            ],
        },
    }
]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "gomoku_site.assets.HashedStorage"},
}

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.hashers.ClassroomArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Named here because accounts may not import games, which has the job queue.
PICTURE_DECODER = "games.runtime.jobs.pictures.decode"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [_PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.runtime.rest.authentication.BearerAuthentication",
        "games.runtime.rest.authentication.CookieAuthentication",
    ],
    "DEFAULT_THROTTLE_CLASSES": ["games.runtime.rest.throttles.RequestThrottle"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.runtime.rest.parsers.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["games.runtime.rest.parsers.BoundedJSONParser"],
    "EXCEPTION_HANDLER": "games.runtime.rest.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Gomoku API",
    "DESCRIPTION": (
        "Reading needs no login, unless the site requires one for everything. "
        "To write, make a token in your settings."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    # The default hook moves each list of choices into a component, under a made-up name.
    "POSTPROCESSING_HOOKS": ["games.api_examples.add_to"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

# Without credentials the answer is `*`, and a browser then withholds it if cookies were sent.
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_CREDENTIALS = False
CORS_URLS_REGEX = r"^/api/v1/(?!me/|docs/)"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "content-type"]
CORS_EXPOSE_HEADERS = ["Retry-After"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "gomoku_site.serving.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        **{
            name: {"level": environment.log_level()}
            for name in ("gomoku_site", "games", "accounts")
        },
    },
}
