"""How long allauth's limits make a person wait."""

# The longest wait that each of ACCOUNT_RATE_LIMITS can impose, in seconds.
WAITS = {"signup": 600, "login": 60, "login_failed": 300, "reset_password": 600}
