import pytest

from tests.features.mediation.teams import FILES, OUTPUT, judge
from tests.support.command_line import run
from tests.support.marked import findings_in, write
from tests.support.model_server import ModelServer
from tiebreak.workspace.workspace import Workspace


class Desk:
    def __init__(self, folder, model):
        self.root, self.model = folder / "project", model
        (self.root / ".git").mkdir(parents=True)
        write(self.root, FILES)
        home = {"PATH": "", "HOME": str(folder), "XDG_CONFIG_HOME": str(folder / ".config")}
        self.environ = home | model.environ() | {"TIEBREAK_API_KEY": None}

    def mediate(self, *arguments, exits=0, **environ):
        result = run(self.root, "mediate", *arguments, **self.environ | environ)
        assert result.exit_code == exits, result.output
        return result

    def write(self, path, text):
        write(self.root, {path: text})

    def read(self, path=OUTPUT):
        return (self.root / path).read_bytes().decode()

    def findings(self):
        found = findings_in(Workspace(self.root))
        return [f"{f.rule}: {f.message}" for f in found if f.rule.startswith("mediation/")]


@pytest.fixture
def desk(tmp_path):
    with ModelServer(judge()) as model:
        yield Desk(tmp_path, model)
