"""The queue in real servers, which run no engine."""

import io
from concurrent.futures import ThreadPoolExecutor

import psutil
from PIL import Image

from tests.support.clients import Visitor
from tests.support.jobs import collection, end_leases, spawned_by
from tests.support.programs import eventually, free_port
from tests.support.server import Server


def send_file(visitor, path, **files):
    headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
    return visitor.http.post(path, files=files, headers=headers)


def test_an_import_outlives_a_kill_and_a_restore_from_a_backup(tmp_path_factory):
    first, second = (
        Server(tmp_path_factory.mktemp("site"), flags=["--no-engine"], port=port)
        for port in [free_port()] * 2
    )
    with first:
        ann = Visitor(first).register()
        address = send_file(ann, "/import/", file=collection(1000)).headers["Location"]

        def progress():
            return ann.http.get(f"{address}progress/").json()

        eventually(lambda: progress()["done"], "the first games", seconds=120)
        first.kill()
    backup = str(first.folder / "site.zip")
    assert first.run("backup", backup).returncode == 0
    assert second.run("restore", backup).returncode == 0
    end_leases(second)
    with second:
        eventually(lambda: progress()["finished"], "the import to end", seconds=120)
        assert "1000 games were imported." in ann.http.get(address).text
        assert "You keep 1000 " in ann.http.get("/imports/").text


def test_six_huge_pictures_at_once_take_none_of_the_servers_memory(tmp_path):
    picture = io.BytesIO()
    Image.new("RGBA", (5000, 5000), "red").save(picture, "PNG", compress_level=1)
    with Server(tmp_path, flags=["--no-engine"]) as server, ThreadPoolExecutor(6) as threads:
        people = [Visitor(server).register() for _ in range(6)]
        process = psutil.Process(server.process.pid)
        engines = set(spawned_by(process))
        before, most_bytes, most_helpers = process.memory_info().rss, 0, 0
        saves = [
            threads.submit(send_file, person, "/accounts/settings/", picture=picture.getvalue())
            for person in people
        ]

        def all_saved():
            nonlocal most_bytes, most_helpers
            most_bytes = max(most_bytes, process.memory_info().rss)
            most_helpers = max(most_helpers, len(set(spawned_by(process)) - engines))
            return all(save.done() for save in saves)

        eventually(all_saved, "six answers", seconds=90)
    assert [save.result().status_code for save in saves] == [302] * 6
    # One decoded picture has 100 MB.
    assert most_bytes - before < 60 * 2**20
    assert 1 <= most_helpers <= 2
