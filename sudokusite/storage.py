"""Static files: minified, hashed and compressed once collected, as they are written otherwise."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import rcssmin
import rjsmin
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Django's own patterns for modules also run over libraries' minified bundles.
OUR_SCRIPTS = r"js[/\]*.js"
HASHED_NAME = re.compile(r".*\.[0-9a-f]{12}(\.\w+)?(\.gz)?")
STAMP = "sources.digest"
RELATIVE_IMPORT = (
    r"""(?P<matched>(?P<lead>\b(?:from|import)\s*\(?\s*)["'](?P<url>\.\.?/[^"']+\.js)["'])""",
    '%(lead)s"%(url)s"',
)
NEIGHBOUR_IMPORT = re.compile(r'^@import "([\w-]+\.css)";', re.MULTILINE)
# By top folder and ending, which leaves libraries' files alone. Both minifiers misread a few newer
# forms, such as nested template literals, so tests compare each result's parse with its source's.
MINIFIERS: dict[tuple[str, str], Callable[[str], str]] = {
    ("js", ".js"): rjsmin.jsmin,
    ("css", ".css"): rcssmin.cssmin,
}


def with_imports(path: Path) -> str:
    """A file's text. In a style sheet, each `@import` of a neighbour gives way to that sheet.

    One file is a single request, and compresses better than several.
    """
    text = path.read_bytes().decode()
    if path.suffix != ".css":
        return text
    return NEIGHBOUR_IMPORT.sub(lambda found: with_imports(path.with_name(found[1])), text)


class SiteStorage(CompressedManifestStaticFilesStorage):
    """Gives hashed names only while the collected files match their sources.

    Plain names are always served from the sources by WhiteNoise's finders, so the site works
    without `collectstatic` and never serves an old copy.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, (OUR_SCRIPTS, (RELATIVE_IMPORT,)))
    keep_only_hashed_files = True

    @property
    def is_current(self) -> bool:
        return bool(self.hashed_files)

    @cached_property
    def sources_digest(self) -> str:
        """A hash of the sources and of the minifiers, the same on every server of a release."""
        sources: dict[str, str] = {}
        for finder in finders.get_finders():
            for name, storage in finder.list(None):
                sources.setdefault(Path(name).as_posix(), storage.path(name))
        digest = hashlib.sha256(f"{rjsmin.__version__} {rcssmin.__version__}".encode())
        digest.update(Path(__file__).read_bytes())
        for name, path in sorted(sources.items()):
            digest.update(name.encode() + b"\0" + Path(path).read_bytes())
        return digest.hexdigest()[:12]

    @property
    def _stamp(self) -> Path:
        return Path(self.path(STAMP))

    def delete_collected(self) -> None:
        """Deletes what earlier collections wrote, finished or not, and nothing else."""
        root = Path(self.location)
        for path in list(root.rglob("*")):
            if path.is_file() and HASHED_NAME.fullmatch(path.name):
                path.unlink()
        self._stamp.unlink(missing_ok=True)
        self._delete_listed(root.parent)

    def _delete_listed(self, folder: Path) -> None:
        """Releases before 2.0.0 collected among the host's files, and stamped a list of theirs."""
        manifest, stamp = folder / self.manifest_name, folder / STAMP
        if not (manifest.exists() and stamp.exists()):
            return
        names = json.loads(manifest.read_bytes())["paths"].values()
        for name in names:
            for ending in ("", ".gz"):
                (folder / f"{name}{ending}").unlink(missing_ok=True)
        for parent in sorted({each for name in names for each in Path(name).parents}, reverse=True):
            with suppress(OSError):  # It holds the host's files.
                (folder / parent).rmdir()
        stamp.unlink()
        manifest.unlink()

    def load_manifest(self) -> Any:
        if self._stamp.exists() and self._stamp.read_text() == self.sources_digest:
            return super().load_manifest()
        return {}, ""

    def post_process(self, *args: Any, **kwargs: Any) -> Iterator[Any]:
        if not kwargs.get("dry_run"):
            self._minify(args[0] if args else kwargs["paths"])
        yield from super().post_process(*args, **kwargs)  # type: ignore[no-untyped-call]
        if not kwargs.get("dry_run"):
            self._stamp.write_text(self.sources_digest)

    def _minify(self, paths: dict[str, tuple[Storage, str]]) -> None:
        """Replaces the collected copies, and has Django hash those in place of the sources."""
        for name, (storage, path) in paths.items():
            if minifier := MINIFIERS.get((Path(name).parts[0], Path(name).suffix)):
                minified = minifier(with_imports(Path(storage.path(path))))
                # After `collectstatic --link`, writing to the copy would overwrite the source.
                self.delete(name)
                self.save(name, ContentFile(minified.encode()))
                paths[name] = (self, name)

    def stored_name(self, name: str) -> str:
        sources_may_change = getattr(settings, "WHITENOISE_AUTOREFRESH", False)
        return super().stored_name(name) if self.is_current and not sources_may_change else name

    def file_hash(self, name: str, content: "File[Any] | None" = None) -> str | None:
        # A module's content holds the hashes of its imports, so hashing it never settles when
        # modules import each other. They share one hash instead.
        if name and Path(name).parts[0] == "js":
            return self.sources_digest
        return super().file_hash(name, content)

    def create_compressor(self, **kwargs: Any) -> Compressor:
        # Brotli, if it happens to be installed, makes the first start many times slower.
        return Compressor(use_brotli=False, **kwargs)
