import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import ClassVar

from django.contrib.auth.hashers import Argon2PasswordHasher

# One core is left to the games. The threads are few and lasting, because glibc keeps a hash's
# memory for each thread that has ever made one.
_threads = ThreadPoolExecutor(max(1, min(4, (os.cpu_count() or 1) - 1)), "hasher")


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB, a few hashes at a time.

    Django's defaults take 100 MiB a hash with no bound on how many run, so a class logging in
    together would exhaust a laptop.
    """

    memory_cost = 19 * 1024
    parallelism = 1
    while_waiting: ClassVar[Callable[[], AbstractContextManager[None]]] = nullcontext
    """Entered by the thread that waits for a hash, to give up what others need meanwhile."""

    def encode(self, password: str, salt: str) -> str:
        with type(self).while_waiting():
            return _threads.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        with type(self).while_waiting():
            return _threads.submit(super().verify, password, encoded).result()
