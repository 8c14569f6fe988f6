import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from games.runtime.jobs.helper_process import HelperError, call
from tests.support.programs import eventually
from tests.support.server import CHECKOUT


def ask(function, *arguments, seconds=60, stop=None):
    return call(function, arguments, seconds, stop or threading.Event())


def test_each_call_has_a_process_of_its_own_which_is_gone_afterwards():
    helper = ask(os.getpid)
    assert helper != os.getpid()
    assert not psutil.pid_exists(helper)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has both limits.")
def test_a_helper_has_low_priority_and_bounded_memory():
    assert ask(os.nice, 0) == min(19, os.nice(0) + 10)
    with pytest.raises(HelperError, match="MemoryError"):
        ask(bytearray, 2**30 + 1)


def test_a_helper_that_dies_says_how():
    with pytest.raises(HelperError, match="died with status 3"):
        ask(os._exit, 3)


def test_a_helper_is_ended_when_it_is_late_or_no_longer_wanted():
    with pytest.raises(HelperError, match="took more than"):
        ask(time.sleep, 60, seconds=0.1)
    stop = threading.Event()
    stop.set()
    with pytest.raises(HelperError, match="stopped"):
        ask(time.sleep, 60, stop=stop)


def test_a_helper_exits_when_its_parent_is_killed():
    work = "import os, time; print(os.getpid(), flush=True); time.sleep(90)"
    program = (
        "import threading; from games.runtime.jobs.helper_process import call;"
        f"call(exec, ({work!r},), 90, threading.Event())"
    )
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE) as parent:
        helper = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def is_gone():
        try:
            return helper.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(is_gone, "the helper to exit")
