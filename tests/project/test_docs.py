import doctest
import re
from pathlib import Path

from games.models.labels import Reason
from games.runtime.refusals import MESSAGES

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_python_example_runs():
    results = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_every_error_code_and_ending_is_documented():
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("protocol.md", "api.md"))
    assert [code for code in [*MESSAGES, *Reason.values] if f"`{code}`" not in manual] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    readme, pages = DOCS.parent / "README.md", sorted(DOCS.glob("*.md"))
    for page in [readme, *pages]:
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}"
    assert [page for page in pages if f"(docs/{page.name})" not in readme.read_text("utf-8")] == []
