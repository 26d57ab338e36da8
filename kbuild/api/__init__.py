"""The public API. Each command is a method of `KnowledgeBase` under the same name."""
