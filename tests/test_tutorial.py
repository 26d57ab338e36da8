import re
import shlex

from typer.testing import CliRunner

from kbuild.cli import app
from tests.support import EXAMPLES, ROOT


def test_every_command_of_the_tutorial_gives_what_it_promises(kb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where `kb` is the default folder
    monkeypatch.delenv("KBUILD_KB", raising=False)
    monkeypatch.setenv("COLUMNS", "400")
    (tmp_path / "examples").symlink_to(EXAMPLES)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8"), re.DOTALL)
    lines = "".join(blocks).splitlines()
    assert len(lines) > 20
    wrong = {}
    for line in lines:
        command, _, promised = line.partition("# ")
        result = CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)
        if result.exit_code or promised not in result.output:
            wrong[line] = result.output
    assert wrong == {}
