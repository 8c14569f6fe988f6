import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Job, LastBackup
from games.runtime.jobs import mail, queue, runner
from games.upkeep.backups import schedule
from tests.accounts.site.choosing import choose
from tests.support.jobs import run_if_due
from tests.support.tables import BLACK_WINS, Sitting

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def front_page(client):
    client.force_login(User.objects.create_superuser("operator"))

    def section(name):
        return client.get("/admin/").text.partition(f'id="{name}-now"')[2].partition("</section")[0]

    return section


def test_the_front_page_counts_people_games_jobs_and_failed_mail(wait, front_page):
    playing = Sitting()
    over = Sitting().play(BLACK_WINS)
    over.disconnect(over.bob)
    queue.claim(queue.add(mail.MAIL, None).pk).fail("550 <b>No such box")
    queue.claim(queue.add(mail.MAIL, None).pk).retry("451 <b>Later", 60)
    wait(1)
    queue.add("import", None)
    wait(299)
    people = front_page("people")
    assert (">3<" in people, playing.ann.username in people) == (True, True)
    assert "Live: 1. Slow: 0." in front_page("games")
    assert "24 hours: 1." in front_page("games")
    assert all(part in front_page("jobs") for part in (">2<", "last week: 1.", "4\xa0minutes"))
    assert all(part in front_page("mail") for part in ("week: 1.", "tried: 1.", "&lt;b&gt;"))
    assert "None yet" in front_page("backup")


def test_a_backup_is_due_an_interval_after_the_last_scheduled_one(wait, tmp_path, front_page):
    (file := tmp_path / "a.zip").write_bytes(b"12345")
    assert not schedule.is_due()
    choose(backup_hours=24)
    schedule.record(file, scheduled=False)
    assert schedule.is_due()
    schedule.record(file, scheduled=True)
    wait(23 * 3600)
    assert not schedule.is_due()
    assert all(part in front_page("backup") for part in ("23\xa0hours ago", str(file)))
    wait(3601)
    assert schedule.is_due()


@pytest.mark.parametrize("fault", ["too full", "Cannot use"])
def test_a_failed_backup_is_shown_deletes_nothing_and_is_tried_later(
    wait, tmp_path, settings, monkeypatch, front_page, fault
):
    (old := tmp_path / "gomoku-scheduled-20200101-000000.zip").touch()
    settings.BACKUP_DIR = tmp_path if fault == "too full" else tmp_path / "unplugged" / "backups"
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6, total=10**9))
    choose(backup_hours=1, backups_kept=1)
    job = queue.add(schedule.JOB, None)
    run_if_due(schedule.JOB, job)
    wait(1)
    assert run_if_due(schedule.JOB, job).state == Job.State.FAILED
    assert fault in front_page("backup")
    assert "Make room soon" in front_page("disk")
    assert (old.exists(), schedule.is_due()) == (True, False)
    wait(15 * 60)
    assert schedule.is_due()


@pytest.fixture
def back_up(wait, tmp_path, settings, monkeypatch):
    """An hour passes and the job runs. Its helper would not see this test's transaction."""
    settings.BACKUP_DIR = tmp_path

    def write(lease, seconds, function, path):
        Path(path).touch()
        schedule.record(Path(path), scheduled=True)

    def after_an_hour():
        wait(3601)
        return run_if_due(schedule.JOB, queue.add(schedule.JOB, None))

    monkeypatch.setattr(runner, "in_helper", write)
    return after_an_hour


def test_the_first_backup_of_a_restored_site_deletes_none(back_up, tmp_path):
    choose(backup_hours=1, backups_kept=100)
    back_up()
    in_the_second_file = LastBackup.objects.get()
    back_up()
    back_up()
    in_the_second_file.save()
    choose(backups_kept=2)
    back_up()
    assert len(list(tmp_path.iterdir())) == 4
    back_up()
    assert len(list(tmp_path.iterdir())) == 2


def test_an_old_backup_that_cannot_be_deleted_is_shown(back_up, wait, tmp_path, front_page):
    choose(backup_hours=1, backups_kept=1)
    back_up()
    (tmp_path / "gomoku-scheduled-20200101-000000.zip").mkdir()
    job = back_up()
    wait(1)
    assert run_if_due(schedule.JOB, job).state == Job.State.FAILED
    assert "Cannot use" in front_page("backup")


def test_only_the_oldest_scheduled_backups_are_deleted(tmp_path):
    years = (timezone.now().year + 5, 2003, 2002, 2001)
    files = [tmp_path / f"gomoku-scheduled-{year}0101-000000.zip" for year in years]
    for file in (*files, own := tmp_path / "gomoku-2000.zip"):
        file.touch()
    schedule.delete_old(newest=files[-1], kept=3)
    assert set(tmp_path.iterdir()) == {own, files[0], files[1], files[-1]}
