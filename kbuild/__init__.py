"""kbuild turns documents into an explorable Neo4j graph."""

from typing import TYPE_CHECKING, Any

from kbuild.errors import KbuildError

if TYPE_CHECKING:
    from kbuild.api.knowledge_base import KnowledgeBase

__all__ = ["KbuildError", "KnowledgeBase"]


def __getattr__(name: str) -> Any:
    # On first use, so that `kbuild --help` and the workers do not import the database driver.
    if name == "KnowledgeBase":
        from kbuild.api.knowledge_base import KnowledgeBase

        return KnowledgeBase
    raise AttributeError(f"module 'kbuild' has no attribute {name!r}")
