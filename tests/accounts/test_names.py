from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils import translation

from accounts.models import User
from accounts.names import name_key, shown_name
from tests.accounts.test_registration import register
from tests.support.clients import PASSWORD

pytestmark = pytest.mark.django_db


def problems(name):
    user = User(username=name, password="!")
    try:
        user.full_clean()
    except ValidationError as error:
        return " ".join(error.messages)
    return ""


def test_names_in_any_script_are_allowed_side_by_side():
    names = """नमस्ते नमस्त สมศักดิ์ น้ำ 阿依·古丽 阿依古丽 ジョン・スミス Nguyễn Nguyen José Jose
    Ọ̀ṣun தமிழ் বাংলা ಕನ್ನಡ සිංහල ខ្មែរ ကျော် မြှော် བཀྲ་ཤིས مُحَمَّد שָׁלוֹם Иван Γιώργος 민수
    Ian Lan Mail Mali p1 pl"""
    for name in names.split():
        assert problems(name) == "", name
        User.objects.create_user(name)


def test_a_name_with_marks_and_a_dot_registers_has_a_page_and_logs_in(client):
    assert register(client, "阿依·नमस्ते").status_code == 302
    assert client.get(User.objects.get().get_absolute_url()).status_code == 200
    for dot in "・･•":
        assert client.login(username=f"阿依{dot}नमस्ते", password=PASSWORD)


@pytest.mark.parametrize(
    ("name", "twins"),
    [
        ("Anna", "\u0410nna Ann\u0430 \u0391\u039d\u039d\u0391 Ann\u0332a ꓮꓠꓠꓮ"),
        ("coco", "\u0441\u043e\u0441\u043e c\u03bfco c\u0585co"),
        ("Bill", "BiIl B\u0456ll Bi\u0307ll B\u0131ll"),
        ("Zoë", "Zo\u0451 Zoe\u0308"),
        ("阿依·古丽", "阿依・古丽 阿依‧古丽 阿依•古丽 阿依\u1427古丽 阿依\u318d古丽"),
        ("力一", "カー"),
        ("ศักดิ์", "ศักด\u0e4c\u0e34"),
        ("แดง", "\u0e40\u0e40ดง"),
    ],
)
def test_a_lookalike_is_taken(name, twins):
    User.objects.create_user(name)
    assert {problems(twin) for twin in twins.split()} == {"That name is taken."}


def test_invisible_characters_and_stray_marks_are_refused():
    hidden = "\ufe0f\U000e0100\u034f\u200c\u200d\u2060\u180b\u17b4\u00ad\u20dd"
    stray = ["\u0301ab", "é\u0301a", "a\u0300\u0301\u0302b", "ด\u0e34\u0e34", "a\u0e34", "1\u0301a"]
    dots = ["·ab", "ab·", "a··b", "小\u0301明"]
    for name in [*(f"An{character}na" for character in hidden), *stray, *dots]:
        assert problems(name).startswith("Use two or more"), ascii(name)


def test_the_sites_own_names_are_taken_in_both_languages():
    for name in ("电脑", "游客-63014a", "已注销-9c673a50", "C\u043emputer", "Gu\u0435st-1"):
        assert problems(name) == "That name is taken.", name
    with translation.override("zh-hans"):
        names = ["Computer", "Guest-63014a", "Deleted-9c673a50", "Guesthouse"]
        assert [*map(shown_name, names)] == ["电脑", "游客-63014a", "已注销-9c673a50", "Guesthouse"]


def test_the_database_refuses_a_lookalike_that_two_register_at_once():
    User.objects.create_user("Anna")
    with pytest.raises(IntegrityError):
        User.objects.create_user("\u0410nna")


def test_lookalikes_from_an_earlier_release_all_keep_their_accounts(client):
    names, password = ["Anna", "\u0410nna", "电脑", "\u0421omputer"], make_password(PASSWORD)
    User.objects.bulk_create(
        User(username=name, name_key=name_key(name), password=password) for name in names
    )
    import_module("accounts.migrations.0008_store_skeletons").store_skeletons(apps, None)
    for name in names:
        client.post("/accounts/login/", {"username": name, "password": PASSWORD})
        saved = client.post("/accounts/settings/", {"gender": "other"}, follow=True)
        assert (saved.context["user"].username, saved.context["user"].gender) == (name, "other")
        saved.context["user"].save()
    assert problems("Ann\u0430") == "That name is taken."
    assert User.objects.computer().username == "Computer"
