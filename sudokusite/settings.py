"""Django's settings. What a host may change comes from the environment."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from sudokusite import environment

PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR.parent
DATA_DIR = environment.data_dir(BASE_DIR)

SUDOKU_BACKUPS = environment.backups_dir(DATA_DIR)
SUDOKU_CORS_ORIGINS = environment.cors_origins()
SUDOKU_METRICS_TOKEN = environment.metrics_token()
SUDOKU_PICTURE_FONT = environment.picture_font()
SUDOKU_MIN_MS_PER_CELL = environment.number("SUDOKU_MIN_MS_PER_CELL", 300)
SUDOKU_PUBLIC_URL = environment.public_url()
SUDOKU_PROXIES = environment.number("SUDOKU_PROXIES", 0)
SUDOKU_REQUEST_LOG = environment.choice("SUDOKU_REQUEST_LOG", "off", "on") == "on"
SUDOKU_SECRET_KEY = environment.text("SUDOKU_SECRET_KEY")
SUDOKU_SIGNUP_OPEN = environment.choice("SUDOKU_SIGNUP", "open", "closed") == "open"
SUDOKU_STAFF_2FA = environment.choice("SUDOKU_STAFF_2FA", "optional", "required")

DEBUG = False
# On PostgreSQL, `accounts.secret_key` replaces the file's key with one that all servers share.
SECRET_KEY = SUDOKU_SECRET_KEY or environment.secret_key(DATA_DIR)

ALLOWED_HOSTS = ["*"]
if SUDOKU_PUBLIC_URL:
    _public = urlsplit(SUDOKU_PUBLIC_URL)
    _host = _public.netloc.removesuffix(f":{_public.port}")
    ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [SUDOKU_PUBLIC_URL]
    if _public.scheme == "https":
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
        SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = _public.netloc
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
if SUDOKU_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SILENCED_SYSTEM_CHECKS = [
    # These name settings that no host can set. `sudokusite.checks` names the variables instead.
    *("security.W004", "security.W008", "security.W009", "security.W010", "security.W016"),
    # These ask for HSTS on subdomains and for preloading, which bind other sites for years.
    *("security.W005", "security.W021"),
]

_mail = environment.mail_server(SUDOKU_PUBLIC_URL)
SUDOKU_SENDS_MAIL = bool(_mail)
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail["host"], _mail["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["user"], _mail["password"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail["scheme"] == "smtp", _mail["scheme"] == "smtps"
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = _mail["sender"]

INSTALLED_APPS = [
    "sudokusite",
    "front",
    "classes",
    "progress",
    "curation",
    "leaderboards",
    "ratings",
    "clubs",
    "contests",
    "game_collections",
    "solves",
    "games",
    "accounts",
    "core",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "rest_framework",
    "knox",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "sudokusite.health.HealthMiddleware",
    "sudokusite.proxies.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.gate.GateMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "core.once.OnceMiddleware",
    "core.deadlocks.RetryMiddleware",
    "sudokusite.cookies.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.language.LanguageMiddleware",
    "accounts.device.DeviceMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.restrictions.RestrictionMiddleware",
    "core.middleware.RefusalMiddleware",
]
# After the health check, whose many requests would hide the players'.
if SUDOKU_REQUEST_LOG:
    MIDDLEWARE.insert(1, "sudokusite.logs.RequestLogMiddleware")
if SUDOKU_METRICS_TOKEN:
    MIDDLEWARE.insert(1, "sudokusite.metrics.MetricsMiddleware")

if SUDOKU_CORS_ORIGINS:
    # Ahead of all that can refuse a call, so that the other site can read why.
    MIDDLEWARE.insert(
        MIDDLEWARE.index("django.middleware.security.SecurityMiddleware"),
        "corsheaders.middleware.CorsMiddleware",
    )
    CORS_ALLOWED_ORIGINS = SUDOKU_CORS_ORIGINS
    CORS_URLS_REGEX = r"^/api/v1/"
    # Tokens only: a browser shows the other site no reply to a call that carried cookies.
    CORS_ALLOW_CREDENTIALS = False
    CORS_ALLOW_HEADERS = ["accept", "accept-language", "authorization", "content-type"]
    CORS_EXPOSE_HEADERS = ["content-disposition", "location", "retry-after"]

ROOT_URLCONF = "sudokusite.urls"
WSGI_APPLICATION = "sudokusite.wsgi.application"
CSRF_FAILURE_VIEW = "core.errors.csrf_failure"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package.
        "DIRS": [PACKAGE_DIR / "templates", BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["solves.templatetags.whitespace"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.preferences.template_context",
                "accounts.context_processors.login_redirect",
                "accounts.context_processors.signup",
                "front.navigation.template_context",
            ],
        },
    },
]

DATABASES = {"default": environment.database(DATA_DIR)}
environment.keep_private(DATA_DIR, DATABASES["default"])
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# In the database, so that log-in limits hold across workers and servers.
CACHES = {
    "default": {
        "BACKEND": "sudokusite.cache.StrictDatabaseCache",
        "LOCATION": "core_cache",
    },
    # Only markup that is the same for everyone, and costly to translate on every request.
    "template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
# A wheel carries the files inside the package, where Django finds them by itself.
STATICFILES_DIRS = [BASE_DIR / "static"] if environment.is_checkout(BASE_DIR) else []
# Never among the sources, where each collection would copy the one before.
STATIC_ROOT = environment.static_root(BASE_DIR / "data" if DATA_DIR == BASE_DIR else DATA_DIR)
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "sudokusite.storage.SiteStorage"},
}
FILE_UPLOAD_PERMISSIONS = 0o600  # Collected files get this mode too.
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_AUTOREFRESH = "runserver" in sys.argv

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
# A server adds the site's own suffix to these two: see `sudokusite.cookies`.
SESSION_COOKIE_NAME = "sessionid"
SUDOKU_PLAYER_COOKIE = "sudoku_player"
SESSION_COOKIE_AGE = 365 * 24 * 3600
AUTHENTICATION_BACKENDS = ["accounts.backends.PlayerBackend"]
PASSWORD_RESET_TIMEOUT = 24 * 3600
PASSWORD_HASHERS = ["accounts.passwords.LeanArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

ACCOUNT_ADAPTER = "front.identity.SiteAccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
# Nobody has proved an address to be theirs, and a family may share one.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_SESSION_REMEMBER = True
# A whole school may share one address, so it is the limit per name that stops guessing.
ACCOUNT_RATE_LIMITS = {
    "signup": "1000/10m/ip",
    "login": "1000/m/ip",
    "login_failed": "300/m/ip,5/5m/key",
    "reset_password": "200/10m/ip,3/10m/key",
}
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
MFA_ADAPTER = "accounts.two_factor.TwoFactorAdapter"
# The codes before and after the present one work too, for slow typists and clocks that are off.
MFA_TOTP_TOLERANCE = 1
REST_KNOX = {"TOKEN_TTL": None}

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "accounts.authentication.CookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["core.parsing.JSONObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "core.schema.Schema",
    "EXCEPTION_HANDLER": "core.api.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "sudokusite",
    "DESCRIPTION": (BASE_DIR / "front" / "api" / "reference.md").read_text(encoding="utf-8"),
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "ClubKindEnum": "clubs.models.Club.Kind",
        "ContestOutcomeEnum": "contests.models.Outcome",
        "ContestStateEnum": "contests.models.State",
        "DrillAnswerKindEnum": "progress.serializers.ANSWER_KINDS",
        "DrillOutcomeEnum": "progress.models.DrillOutcome",
        "KindEnum": ["wrong_digit", "missing_note", "step", "reveal"],
        "LevelEnum": "games.models.LevelName",
        "ReactionKindEnum": "clubs.models.Reaction.Kind",
        "ReportKindEnum": "curation.models.Report.Kind",
        "SizeEnum": "accounts.preferences.SIZES",
        "StatusEnum": "solves.models.Status",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "sudokusite.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "plain",
        },
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "sudokusite.requests": {"level": "INFO"},
        # Any command can give this warning, and its standard output may be a file of games.
        "sudokusite.pooler": {"handlers": ["stderr"], "propagate": False},
    },
}
