"""Games as NDJSON, read a batch at a time."""

import json
from collections.abc import Iterator

from rest_framework.utils.encoders import JSONEncoder

from games.history.games import api_answers, paging

MEDIA_TYPE = "application/x-ndjson"
_BATCH = 100


def lines(sources: paging.Sources) -> Iterator[bytes]:
    for games in paging.batches(sources, _BATCH):
        records = api_answers.with_times(games)
        yield "".join(f"{json.dumps(record, cls=JSONEncoder)}\n" for record in records).encode()
