"""Importing record files. A helper process reads the file, and its games are stored in pieces."""

import hashlib
import json
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from accounts.models import User
from games.models import ImportedGame, Job
from games.notifications import commands as notifications
from games.play.commands.players import lock_players
from games.records import importing
from games.records.judge import judge
from games.records.sources import unpacked_size
from games.rules import Rule
from games.runtime.jobs import queue, runner

MAX_GAMES_AN_OWNER = 10_000
MAX_COMMENT_CHARACTERS_AN_OWNER = 10_000_000
LARGE_BYTES = 100_000
GAMES_IN_A_REPORT = 30

_READING_SECONDS = 600
_WAIT_SECONDS = 15
_DELETED_AT_A_TIME = 50


def is_large(contents: Sequence[bytes]) -> bool:
    """The directory of a zip is read only if the zip is small."""
    return any(sum(map(size_of, contents)) > LARGE_BYTES for size_of in (len, unpacked_size))


def start_import(
    owner: User,
    data: bytes,
    name: str = "",
    rule: Rule | None = None,
    size: int | None = None,
    encoding: str | None = None,
    more_files: Sequence[tuple[str, bytes]] = (),
) -> Job:
    """Returns a small file's job when it has ended, and a large one's at once.

    Raises TooManyJobsError. A mended file can be imported again without doubling its good games,
    and with an `encoding` it corrects the text of those that it gave before.
    """
    contents = [data, *(content for _, content in more_files)]
    kind, data = LARGE_IMPORT if is_large(contents) else SMALL_IMPORT, b"".join(contents)
    arguments: dict[str, Any] = {"name": name, "rule": rule and rule.value, "size": size}
    arguments["encoding"] = encoding
    arguments["more_files"] = [(other, len(content)) for other, content in more_files]
    # The same file sent twice is one import.
    key = hashlib.sha256(json.dumps([owner.pk, arguments]).encode() + data).hexdigest()
    # Someone's second file waits behind everybody's first.
    priority = queue.unfinished(owner, kind).count()
    job = queue.add(
        kind, owner, arguments, data, key=key, priority=priority, wake=kind is LARGE_IMPORT
    )
    return job if kind is LARGE_IMPORT else runner.wait_for(kind, job, _WAIT_SECONDS) or job


def imports_of(owner: User) -> QuerySet[Job]:
    return Job.objects.filter(owner=owner, kind__in=[SMALL_IMPORT.name, LARGE_IMPORT.name])


def change_terms(owner: User, game_id: str, rule: Rule, size: int) -> None:
    """Raises RecordError, and changes nothing, if the moves cannot be played that way."""
    owned = ImportedGame.objects.filter(owner=owner, pk=game_id)
    for game in owned:
        # The draft is the same under any terms, so of two changes at once either may be last.
        columns = importing.columns(judge(game.draft(), rule, size))
        owned.update(**columns, origin="", explored=False)


def delete_game(owner: User, game_id: str) -> None:
    _delete_some(ImportedGame.objects.filter(owner=owner, pk=game_id))


def delete_all_games(owner: User) -> None:
    """An import under way is cancelled, or the list would fill again."""
    for job in queue.unfinished(owner, SMALL_IMPORT, LARGE_IMPORT):
        queue.cancel(job.pk)
    while _delete_some(ImportedGame.objects.filter(owner=owner)):
        pass


@transaction.atomic
def _delete_some(games: QuerySet[ImportedGame]) -> bool:
    """Locked first, or the explorer could add rows for a game that is being deleted."""
    ids = list(games.select_for_update().values_list("pk", flat=True)[:_DELETED_AT_A_TIME])
    ImportedGame.objects.filter(pk__in=ids).only("pk").delete()
    return bool(ids)


def _import(lease: queue.Lease) -> queue.Result:
    """The job's `done` counts the file's games that are dealt with, and commits with them."""
    job, owner = lease.job, lease.job.owner
    assert owner is not None
    terms = [job.arguments[name] for name in ("name", "rule", "size")]
    # A job from before an upgrade has neither.
    terms += [job.arguments.get("encoding"), job.arguments.get("more_files", [])]
    data, small = queue.input_of(job), job.kind == SMALL_IMPORT.name
    prepared = runner.in_helper(
        lease, _READING_SECONDS, importing.prepare, data, *terms, awaited=small
    )
    report: queue.Result = json.loads(prepared.report)
    if "refusal" in report:
        return report
    if not job.total and not _reserve_room(lease, owner, prepared):
        return {"no_room": True}
    passed = 0
    for piece in prepared.pieces:
        rows = json.loads(piece)
        passed += len(rows)
        if passed > job.done:
            _store(lease, owner, rows)
    return {**job.result, **report}


def _import_and_tell(lease: queue.Lease) -> queue.Result:
    """Nobody waits at the page for a large file."""
    result = _import(lease)
    with transaction.atomic():
        lock_players(*filter(None, [lease.job.owner]))
        lease.save()
        notifications.tell_of_import(lease.job, "import", "added" not in result)
        lease.finish(result)
    return result


def _reserve_room(lease: queue.Lease, owner: User, prepared: importing.Prepared) -> bool:
    """Either all of a file's games fit or none is stored, whatever else is being imported."""
    owned = ImportedGame.objects.filter(owner=owner)
    known = set(owned.values_list("fingerprint", flat=True))
    known |= set(owned.values_list("origin", flat=True))
    weights, origins = prepared.weights, prepared.origins
    new = [weights[key] for key in weights if known.isdisjoint((key, origins[key]))]
    others = queue.unfinished(owner, SMALL_IMPORT, LARGE_IMPORT).exclude(pk=lease.job.pk)
    wanted = {"games_to_come": len(new), "weight_to_come": sum(new)}
    with transaction.atomic():
        lock_players(owner)
        # An index has all that this reads.
        kept = owned.aggregate(games=Count("*"), weight=Sum("weight", default=0))
        reserved = [wanted, *others.values_list("result", flat=True)]
        games, weight = (
            kept[name] + sum(result.get(f"{name}_to_come", 0) for result in reserved)
            for name in ("games", "weight")
        )
        if new and (games > MAX_GAMES_AN_OWNER or weight > MAX_COMMENT_CHARACTERS_AN_OWNER):
            return False
        counts = {"added": 0, "known": 0, "added_ids": [], "known_id": None}
        lease.save(total=len(weights), result=wanted | counts)
    return True


def _store(lease: queue.Lease, owner: User, rows: list[dict[str, Any]]) -> None:
    job, before = lease.job, lease.job.result
    games = [
        # A list has the newest first, and this keeps the file's order in it.
        ImportedGame(owner=owner, imported_at=job.created_at - timedelta(microseconds=at), **row)
        for at, row in enumerate(rows, job.done)
    ]
    owned = ImportedGame.objects.filter(owner=owner)
    same = owned.filter(fingerprint__in=[game.fingerprint for game in games])
    twins = owned.filter(origin__in=[game.origin for game in games])
    with transaction.atomic():
        lock_players(owner)
        known = dict(same.values_list("fingerprint", "id"))
        by_origin = dict(twins.values_list("origin", "id"))
        added, corrected = [], []
        for game, row in zip(games, rows, strict=True):
            if game.fingerprint in known:
                continue
            if game.origin not in by_origin:
                added.append(game)
            elif job.arguments.get("encoding"):
                corrected.append(by_origin[game.origin])
                owned.filter(pk=by_origin[game.origin]).update(**row, explored=False)
            else:
                # A guess does not undo a choice.
                known[game.fingerprint] = by_origin[game.origin]
        listed = [*before["added_ids"], *(game.id for game in added), *corrected]
        result = {
            "games_to_come": max(0, before["games_to_come"] - len(added)),
            "weight_to_come": max(0, before["weight_to_come"] - sum(g.weight for g in added)),
            "added": before["added"] + len(added),
            "known": before["known"] + len(known),
            "corrected": before.get("corrected", 0) + len(corrected),
            "added_ids": listed[:GAMES_IN_A_REPORT],
            "known_id": next(iter(known.values()), before["known_id"]),
        }
        lease.save(done=job.done + len(games), result=result)
        ImportedGame.objects.bulk_create(added)


# Two kinds, so that a pasted game never waits behind a collection.
SMALL_IMPORT = queue.Kind("small_import", _import, at_once=2, retry_seconds=(1, 5), per_owner=5)
LARGE_IMPORT = queue.Kind(
    "large_import",
    _import_and_tell,
    at_once=2,
    retry_seconds=(1, 5),
    per_owner=3,
    on_failure=lambda job: notifications.tell_of_import(job, "import", failed=True),
)
