"""Which concepts go together. Importing this package loads neither numba nor polars."""

from kbuild.link.associations.edges import link_associations

__all__ = ["link_associations"]
