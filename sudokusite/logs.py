"""Keeps secrets out of the log."""

import logging
import re

# Django names the path of a request that fails.
_RESET_LINK = re.compile(r"(/accounts/password/reset/)[^\s'\"]+")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _RESET_LINK.sub(r"\1[hidden]", super().format(record))
