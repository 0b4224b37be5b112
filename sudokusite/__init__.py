"""What runs a site: settings, URLs, the server, backups and demo data."""
