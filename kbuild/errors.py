"""Errors that a user can act on. Each message is one line with the cause and the cure."""


class KbuildError(Exception):
    """Base of every error that kbuild raises on purpose."""

    exit_code = 1


class DiskFullError(KbuildError):
    """There is no room for the file or folder that is its argument."""

    def __str__(self) -> str:
        return f"The disk that holds {self.args[0]} is full. Free some space and run the command again."


class UsageError(KbuildError):
    """The request, a setting or a query is wrong."""

    exit_code = 2


class NotLearnedError(UsageError):
    """The answer needs a learner that has not run."""

    def __init__(self, result: str, command: str) -> None:
        super().__init__(f"There are no {result} yet. Run `kbuild {command}`.")
        self.command = command


class NameNotResolvedError(KbuildError):
    """A name matches no concept, or several."""

    exit_code = 3

    def __init__(self, message: str, suggestions: list[str]) -> None:
        super().__init__(message)
        self.suggestions = suggestions


class DatabaseError(KbuildError):
    """Neo4j cannot be started or reached, or refuses the work."""

    exit_code = 4


class SetupError(KbuildError):
    """Java, Neo4j or a language model cannot be obtained."""

    exit_code = 5


class UnusableFileError(KbuildError):
    """One file cannot be used. A load skips and lists it. The message does not repeat the file's name."""

    exit_code = 6
