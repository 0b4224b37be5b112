"""The WSGI application, for `serve` or any other WSGI server."""

import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils.module_loading import import_string

from accounts.secret_key import adopt_key
from sudokusite import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sudokusite.settings")
os.umask(data_folder.OTHERS)

application = get_wsgi_application()

adopt_key(connection)  # A request may sign something before it connects.
# By name, because models can be imported only now.
import_string("sudokusite.backup.upgrades.require_known_database")()
import_string("sudokusite.cookies.name_cookies")()
request_started.connect(import_string("sudokusite.housekeeping.start"))
connection.close()  # A server may fork next.
