import json
import zipfile

from tests.serving.test_deployment import running
from tests.storage.test_backups import contents, succeed
from tests.storage.test_releases import BACKUPS
from tests.support.clients import Duel, Visitor
from tests.support.programs import eventually
from tests.support.server import Server
from tests.support.services import Redis
from tests.support.tables import BLACK_WINS


def with_rows(backup, copy, rows):
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(copy, "w") as target:
        members = {name: source.read(name) for name in source.namelist()}
        manifest = json.loads(members["manifest.json"])
        for label, named in rows.items():
            model = manifest["models"][label]
            lines = (json.dumps([row[field] for field in model["fields"]]) for row in named)
            members[f"{label}.jsonl"] = "\n".join(lines)
            model["rows"], model["last_id"] = len(named), model["last_id"] and len(named)
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            target.writestr(name, content)
    return copy


def test_work_that_waited_in_the_first_releases_own_queue_gets_done(tmp_path, engine):
    released = contents(BACKUPS[0])
    (review,), (imported,) = (released[f"games.{m}"]["rows"] for m in ("review", "importedgame"))
    due = {"due_at": review["asked_at"]}
    question = {"id": "question0001", "kind": "win", "line": "h8 a1 i8 a3 j8 a5", "answer": None}
    rows = {
        "games.review": [
            review | due | {"verdicts": review["verdicts"][:-2]},
            review | {"id": 2, "game_id": None, "imported_id": imported["id"]},
        ],
        "games.importedgame": [imported | {"line": review["line"]}],
        "games.analysis": [review | due | question | {"user_id": 1, "puzzle_id": None}],
    }
    site = Server(tmp_path)
    succeed(site, "restore", with_rows(BACKUPS[0], tmp_path / "old.zip", rows))
    with site:
        reader = Visitor(site)
        eventually(
            lambda: reader.get(f"games/{review['game_id']}/review/")["deciding_move"] == 8,
            seconds=90,
        )

        eventually(lambda: site.sql("SELECT state FROM games_job") == [("done",)] * 3, seconds=90)
    succeed(site, "backup", tmp_path / "now.zip")
    now = contents(tmp_path / "now.zip")
    assert now["games.analysis"]["rows"][0]["answer"]["lines"][0]["ends_in"] == 2
    attempts = now["games.attempt"]["rows"]
    assert sum(attempt["missed_in_import_id"] == imported["id"] for attempt in attempts) == 2


def test_a_worker_does_the_engine_jobs_that_a_server_without_an_engine_leaves(
    tmp_path, cluster, engine
):
    with (
        Redis() as redis,
        Server(tmp_path, flags=["--no-engine"], **redis.environment_with(cluster)) as site,
    ):
        duel = Duel(site)
        review = f"/games/{duel.play(BLACK_WINS)['id']}/review/"
        browser = Visitor(site).register().http
        headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
        browser.post(review, headers=headers)
        asked = browser.post("/analysis/lines/", data={"moves": "h8"}, headers=headers).json()
        states = "from games.models import Job; print(*Job.objects.values_list('state', flat=True))"
        assert site.shell(states) == "waiting waiting"
        with running([*site.command, "worker"], env=site.environment) as worker:
            eventually(lambda: browser.get(review).json()["status"] == "done", seconds=120)
        assert browser.get(f"/analysis/answers/{asked['question']}/").json()["answer"]["lines"]
        assert worker.returncode == 0
