import re
import subprocess
from pathlib import Path

from tests.support.programs import require

CHECKOUT = Path(__file__).resolve().parents[2]


def test_no_template_has_words_outside_a_translation_tag():
    ignored = r"{% blocktranslate.*?endblocktranslate %}|{%.*?%}|{#.*?#}|{{.*?}}|<code>.*?</code>"
    for template in (CHECKOUT / "templates").rglob("*.html"):
        # The tags that name a CSS class, not text.
        source = re.sub(r"{% block layout %}[^{]*|\?next=", "", template.read_text())
        markup = re.sub(ignored, "", source, flags=re.DOTALL)
        spoken = re.findall(r'(?:alt|aria-label|placeholder|data-empty|title)="([^"]*)"', markup)
        text = " ".join([re.sub(r"<[^>]*>", "", markup), *spoken])
        assert re.findall(r"[A-Za-z]{2,}", text) == [], template


def test_gettext_extracts_every_marked_string_in_the_scripts():
    scripts = sorted((CHECKOUT / "static" / "js").rglob("*.js"))
    command = [require("xgettext"), "--from-code=UTF-8", "--no-wrap", "--output=-", *scripts]
    catalogue = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    marked = [s for path in scripts for s in re.findall(r'gettext\(\s*(".*?")', path.read_text())]
    assert len(marked) > 40
    assert [string for string in marked if f"msgid {string}\n" not in catalogue] == []
