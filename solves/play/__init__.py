"""Every gameplay write. Pages, the API and the admin call these verbs and add no rules.

Each verb locks what it changes and reads the clock once. Locks go player first, then attempt.
"""
