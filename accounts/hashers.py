import os
import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

_cores = threading.BoundedSemaphore(os.cpu_count() or 1)


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB, one hash a core at a time.

    Django's defaults take 100 MiB a hash with no bound on how many run, so a class logging in
    together would exhaust a laptop.
    """

    memory_cost = 19 * 1024
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _cores:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _cores:
            return super().verify(password, encoded)
