import io
import re

import openpyxl
import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts import classes, tokens
from accounts.class_lists import names_in_file, names_in_text
from accounts.models import Pupil, Token, User
from games.community.privacy import erasure
from tests.support.tables import person

NAMES = ["张三", "李小龙", "欧阳娜娜", "王芳"]
SHEET = [
    ["三年级二班 名单"],
    [],
    ["序号", "姓 名", "性别"],
    *([n, name, "女"] for n, name in enumerate(["张\u3000三", *NAMES[1:]], 1)),
    ["合计", "4人"],
]


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "张三\n李小龙\n欧阳娜娜\n王芳",
        "\ufeff张三 \r\n\r\n 李小龙\r欧阳娜娜\n王  芳\n",
        "1. 张三\n2、李小龙\n3）欧阳娜娜\n4 王芳",
        "张三，李小龙、欧阳娜娜，王芳",
        "张三 李小龙 欧阳娜娜 王芳",
        "姓名\n张三，李小龙\n（3）欧阳 娜娜\n4 王芳 女",
        "姓名\n张三 李小龙\n欧阳娜娜、王芳",
        "1\t张三\n2\t李小龙\n3\t欧阳娜娜\n4\t王芳\t",
        "sep=;\n学号;学生姓名\n1;张三\n2;李小龙\n3;欧阳娜娜\n4;王芳\n;",
        "姓,名\n张,三\n李,小龙\n欧阳,娜娜\n王,芳",
        "号,姓名,号,姓名\n1,张三,3,欧阳娜娜\n2,李小龙,4,王芳",
    ],
)
def test_ways_to_type_one_list(text):
    assert names_in_text(text) == NAMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "xlsx"])
def test_ways_to_save_one_list(encoding):
    text = "".join(",".join(map(str, row)) + "\r\n" for row in SHEET)
    assert names_in_file(workbook(SHEET) if encoding == "xlsx" else text.encode(encoding)) == NAMES


def test_names_with_spaces_and_marks_become_account_names():
    text = 'Name,Class\n"Lee, Ann",3A\nSeán O’Brien,3A\nJ. R. Müller,3B'
    assert names_in_text(text) == ["Lee_Ann", "Seán_OBrien", "J_R_Müller"]
    assert names_in_text("Surname;First name\nLee;Ann") == ["Ann_Lee"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("张三,女\n李四,男".encode(), "Which is the name in “张三, 女”"),
        ("号,姓名\n1,张三,李四".encode(), "Which is the name in “1, 张三, 李四”"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as .xlsx"),
        (workbook(SHEET)[:-50], "Save it as .xlsx"),
    ],
    ids=["two columns", "a cell too many", "xls", "damaged"],
)
def test_what_cannot_be_read_says_why(data, cause):
    with pytest.raises(ValidationError, match=cause):
        names_in_file(data)


@pytest.fixture
def teacher(db, client):
    client.force_login(user := User.objects.create_user("teacher", is_teacher=True))
    return user


def slips_on(page):
    return dict(re.findall(r"<b>(.+?)</b></dd>\s*<dt>.*?</dt><dd><code>(.+?)<", page.text))


def logs_in(name, password):
    return (
        Client().post("/accounts/login/", {"username": name, "password": password}).status_code
        == 302
    )


def test_accounts_are_made_only_of_names_that_were_shown_and_are_all_free(client, teacher):
    person("王芳")
    upload = SimpleUploadedFile("class.xlsx", workbook([*SHEET, [5, "张三"], [6, "A"]]))
    page = client.post("/accounts/classes/new/", {"class_name": "3B", "file": upload})
    assert [name for name, _ in page.context["problems"]] == ["王芳", "张三", "A"]
    sent = {"class_name": "3B", "names": "张三\r\n王芳2"}
    page = client.post("/accounts/classes/new/", sent | {"seen": "张三"})
    assert User.objects.count() == 2
    sent["seen"] = page.context["seen"].replace("\n", "\r\n")
    slips = slips_on(client.post("/accounts/classes/new/", sent))
    assert [logs_in(*slip) for slip in slips.items()] == [True, True]
    assert [user.username for user in classes.pupils_of(teacher, "3B")] == ["张三", "王芳2"]
    assert "taken" in client.post("/accounts/classes/new/", sent).text


def test_a_teacher_resets_their_own_pupils_and_nobody_else(client, teacher):
    old = dict(classes.make_accounts(teacher, "3B", ["张三", "promoted"]))
    classes.make_accounts(person(), "4A", ["李四"])
    User.objects.filter(username="promoted").update(is_staff=True)
    tokens.issue(User.objects.get(username="张三"), "bot")
    everyone = list(User.objects.values_list("pk", flat=True))
    new = slips_on(
        client.post("/accounts/classes/passwords/", {"pupil": [*everyone, "²", "9" * 30]})
    )
    assert list(new) == ["张三"]
    assert (logs_in("张三", old["张三"]), logs_in("张三", new["张三"])) == (False, True)
    assert not Token.objects.exists()
    erasure.delete_account(teacher)
    assert logs_in("张三", new["张三"])
    assert not teacher.pupils.exists()


def test_only_staff_say_who_may_make_accounts(client, teacher):
    member, as_member = person(), Client()
    as_member.force_login(member)
    assert as_member.get("/accounts/classes/new/").status_code == 403
    assert client.post("/accounts/classes/teachers/", {"name": member.username}).status_code == 403
    client.force_login(User.objects.create_user("boss", is_staff=True))
    client.post("/accounts/classes/teachers/", {"name": member.username})
    assert as_member.get("/accounts/classes/new/").status_code == 200
    client.post("/accounts/classes/teachers/", {"name": member.username, "forbid": ""})
    assert as_member.get("/accounts/classes/").status_code == 403


def test_a_pupil_who_is_taken_out_of_the_class_keeps_the_account(client, teacher):
    (slip,) = classes.make_accounts(teacher, "3B", ["张三"])
    classes.make_accounts(person(), "4A", ["李四"])
    everyone = list(User.objects.values_list("pk", flat=True))
    client.post("/accounts/classes/passwords/", {"pupil": everyone, "take_out": ""})
    assert [pupil.user.username for pupil in Pupil.objects.all()] == ["李四"]
    assert logs_in(*slip)
