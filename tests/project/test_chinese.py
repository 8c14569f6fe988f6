import gettext
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

from tests.support.clients import Visitor
from tests.support.programs import require
from tests.support.server import CHECKOUT

CATALOGUES = Path("gomoku_site/locale/zh_Hans/LC_MESSAGES")
DOMAINS = ("django", "djangojs")


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    """The catalogues as they would be if the strings were gathered now."""
    require("xgettext")
    copy = tmp_path_factory.mktemp("sources")
    for folder in ("gomoku_site", "games", "accounts", "templates", "static"):
        shutil.copytree(CHECKOUT / folder, copy / folder)
    (copy / ".ci").mkdir()
    for script in ("manage.py", ".ci/translate"):
        shutil.copy(CHECKOUT / script, copy / script)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = {**os.environ, "PATH": path, "DJANGO_SETTINGS_MODULE": "gomoku_site.settings"}
    subprocess.run([copy / ".ci/translate"], env=variables, check=True)
    return {domain: polib.pofile(copy / CATALOGUES / f"{domain}.po") for domain in DOMAINS}


def places(text):
    return set(re.findall(r"{\w+}|%\(\w+\)[sd]", text))


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_string_is_translated_and_compiled(gathered, domain):
    with (CHECKOUT / CATALOGUES / f"{domain}.mo").open("rb") as file:
        shipped = gettext.GNUTranslations(file)
    entries = gathered[domain]
    assert len(entries) > 100
    assert [entry.msgid for entry in entries if not entry.translated()] == []
    for entry in entries:
        english = entry.msgid_plural or entry.msgid
        chinese = entry.msgstr or entry.msgstr_plural[0]
        assert places(chinese) == places(english), english
        if entry.msgid_plural:
            compiled = shipped.ngettext(entry.msgid, english, 2)
        elif entry.msgctxt:
            compiled = shipped.pgettext(entry.msgctxt, english)
        else:
            compiled = shipped.gettext(english)
        assert compiled == chinese, "run .ci/translate"


def test_each_reader_at_a_table_has_their_own_language(server):
    ann, bob = Visitor(server).register(), Visitor(server).register()
    assert "人机对弈" in ann.http.get("/", headers={"Accept-Language": "zh-CN,zh;q=0.9"}).text
    ann.submit("/language/", page="/", language="zh-hans")
    table = ann.make_table()
    chinese, english = ann.join(table), bob.join(table)
    english.send("sit", seat="black")
    assert chinese.expect("chat", notice="sat_black")["text"] == f"{bob.name} 坐到了黑方。"
    assert english.expect("chat", notice="sat_black")["text"] == f"{bob.name} sat down as black."
    chinese.send("sit", seat="black")
    assert chinese.expect("error")["message"] == "这个座位已经有人了。"
    assert ann.post("tables/", {"rule": "renju", "size": 19}).json()["message"].startswith("连珠")
