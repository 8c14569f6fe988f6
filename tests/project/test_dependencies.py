import importlib.util
import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
DECLARED = [Requirement(line) for line in PROJECT["dependencies"]]
LOCKED = [
    Requirement(line)
    for line in (CHECKOUT / "requirements.lock").read_text("utf-8").splitlines()
    if not line.startswith("#")
]
# What the server overrides, sets or reads, but its libraries do not promise. Renamed there, most
# would fail silently, and a limit would be gone.
UNPROMISED = {
    "twisted.web.http": """_abortingCall _handlingRequest _path _parsePOSTFormSubmission
        abortTimeout allHeadersReceived forceAbortClient rawDataReceived resetTimeout H2_ENABLED""",
    "autobahn.websocket.protocol": """_dataReceived _sendAutoPing autoPingPending
        autoPingRestartOnAnyTraffic""",
    "twisted.internet.asyncioreactor": "_readOrWrite",
    "daphne.ws_protocol": "application_queue check_timeouts last_ping muted socket_opened",
    "daphne.server": """handle_reply kill_all_applications listen_success listeners
        timeout_checker twisted_loop""",
    "selectors": "_select",
}


@pytest.mark.parametrize("module", UNPROMISED)
def test_the_private_members_that_the_server_relies_on_still_exist(module):
    # Read and not imported, because importing Daphne's server installs a reactor.
    source = Path(importlib.util.find_spec(module).origin).read_text("utf-8")
    used = set(re.findall(r"(?:self\.|def |^ *(?=\w+ = ))(\w+)", source, re.MULTILINE))
    assert set(UNPROMISED[module].split()) - used == set()


def test_the_libraries_whose_private_members_are_used_have_an_upper_bound():
    for name in ("twisted", "autobahn", "daphne"):
        ranges = [wanted.specifier for wanted in DECLARED if wanted.name == name]
        assert ranges
        assert not any("9999" in versions for versions in ranges)


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize(
    ("system", "machine", "has_driver"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
    ],
)
def test_the_lock_meets_what_is_declared_on_each_system(python, system, machine, has_driver):
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    there["python_full_version"] = f"{python}.0"

    def needed(requirements):
        return [r for r in requirements if not r.marker or r.marker.evaluate(there)]

    versions = {pin.name: next(iter(pin.specifier)).version for pin in needed(LOCKED)}
    assert len(versions) == len(needed(LOCKED))
    for wanted in needed(DECLARED):
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier, wanted
    assert ("psycopg-binary" in versions) == has_driver
