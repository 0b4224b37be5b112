"""The user that holds the admin's history of deleted accounts."""

# Nobody can sign up as the stand-in, log in as it or open its profile: names are stored without
# no-break spaces, and looked up by keys in lower case.
STAND_IN_NAME = "(deleted\N{NO-BREAK SPACE}account)"
STAND_IN_KEY = "DELETED ACCOUNT"
