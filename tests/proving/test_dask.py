"""A real Dask cluster, which the tests start on this machine's loopback interface."""

import json
import os
from pathlib import Path

import pytest

import exactcp as ec
from exactcp.cli import main

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_the_same_answer_with_a_worker_killed_midway(client, tmp_path):
    family, marker, home = ec.families.lower_probabilities(range(1, 6), 2), str(tmp_path / "killed"), os.getpid()
    midway = next(low for index, low in enumerate(family) if index == 3000)

    def holds(low):
        if os.getpid() != home and low == midway and not os.path.exists(marker):
            Path(marker).touch()
            os._exit(1)
        return len(low.labels) < 5 or low({0, 1, 2, 3}) == 0

    shared, alone = ec.search(family, holds, executor=client), ec.search(family, holds)
    assert os.path.exists(marker)
    assert shared.status == "refuted"
    assert (shared.counterexample, shared.cases) == (alone.counterexample, alone.cases)


def test_the_clients_own_executor(client):
    assert (
        ec.search(ec.families.contours(4, 4), lambda pi: ec.check_maxitive(pi), executor=client.get_executor()).cases
        == 369
    )


def test_the_command_on_a_cluster(client, tmp_path, capsys):
    (tmp_path / "claims.py").write_text(
        "import os\nimport exactcp as ec\nHOME = os.getpid()\n"
        "@ec.claim('Workers do the work.')\n"
        "def elsewhere():\n    return ec.search(range(100), lambda _: os.getpid() != HOME)\n"
    )
    assert main(["check", str(tmp_path / "claims.py"), "--scheduler", client.scheduler.address, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["cases"] == "100"
