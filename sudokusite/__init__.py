"""What runs a site: settings, URLs, the server, backups and demo data."""

from sudokusite.released.finder import install

# Every program loads the settings through this package, before it can import any of the site.
install()
