"""Lets a released named tuple carry a new value without growing, so that it still unpacks."""

from typing import Any, Self

from games.engine.geometry import CLASSIC, Geometry


class Extras:
    """Goes before the named tuple among a class's bases.

    An extra is an attribute that is no item of the tuple. The class gives its default, and its
    `__new__` sets it with `_carrying`. Copies and pickles keep it.
    """

    _extras: tuple[str, ...] = ()

    def _carrying(self, name: str, value: object) -> Self:
        # A default is not stored, so such a tuple pickles just as it did before it had extras.
        if value != getattr(self, name):
            vars(self)[name] = value
        return self

    def _replace(self, /, **changes: Any) -> Self:
        extras = {name: changes.pop(name, getattr(self, name)) for name in self._extras}
        made: Self = super()._replace(**changes)  # type: ignore[misc]
        for name, value in extras.items():
            made._carrying(name, value)
        return made

    __replace__ = _replace

    def __setattr__(self, name: str, value: object) -> None:
        if name in self._extras:
            raise AttributeError(f"{name} cannot be set")
        super().__setattr__(name, value)


class WithGeometry(Extras):
    """Two killers often have the same givens, none, so the geometry has to tell them apart."""

    _extras = ("geometry",)
    geometry: Geometry = CLASSIC

    def __eq__(self, other: object) -> bool:
        if isinstance(other, WithGeometry) and self.geometry != other.geometry:
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()
