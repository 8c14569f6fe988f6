import doctest
from pathlib import Path

from games.labels import Reason
from games.refusals import MESSAGES

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_python_example_runs():
    results = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_every_error_code_and_ending_is_documented():
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("protocol.md", "api.md"))
    assert [code for code in [*MESSAGES, *Reason.values] if f"`{code}`" not in manual] == []
