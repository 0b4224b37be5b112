"""A tmpfs that a test can fill."""

import os
import subprocess


class Disk:
    def __init__(self, folder):
        assert folder.is_mount(), "Only a disk of the test's own may be filled."
        self.folder = folder
        self._filler = folder / "filler"

    def fill(self):
        space = os.statvfs(self.folder)
        with self._filler.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, space.f_bavail * space.f_frsize)

    def make_room(self):
        self._filler.unlink()

    def make_read_only(self):
        subprocess.run(["mount", "-o", "remount,ro", self.folder], check=True)
