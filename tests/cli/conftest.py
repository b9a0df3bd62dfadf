from contextlib import chdir
from subprocess import CompletedProcess

import pytest

from detoracle.cli.app import run
from tests.conftest import Shell


class Direct(Shell):
    """The command line in this process, which saves starting Python and loading the suite each time."""

    def __init__(self, folder, capture):
        super().__init__(folder)
        self.capture = capture

    def __call__(self, *arguments):
        self.capture.readouterr()
        with chdir(self.folder):
            code = run([*map(str, arguments)])
        done = CompletedProcess(arguments, code, *self.capture.readouterr())
        assert "Traceback" not in done.stderr, done.stderr
        return done


@pytest.fixture
def shell(tmp_path, capsys):
    return Direct(tmp_path, capsys)
