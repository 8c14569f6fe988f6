"""The pages on which a study is shared and arranged, and its exercises' results are read."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.links import shareable
from accounts.models import User
from accounts.views import user_of, viewer_of
from games.learning.studies import access, queries
from games.learning.studies.commands import chapters, sharing
from games.learning.studies.forms import ChapterForm, ShareForm, StudyForm
from games.learning.studies.views import study_page
from games.models import ChapterAttempt
from games.runtime.refusals import RefusedError

_ATTEMPTS_SHOWN = 500


@study_page
def settings(request: HttpRequest, study_id: str) -> HttpResponse:
    study, role = access.open_study(study_id, viewer_of(request), access.Role.EDITOR)
    user, action = user_of(request), request.POST.get("action")
    initial = {
        "seen": sharing.settings_of(study),
        "name": study.name,
        "visibility": study.visibility,
    }
    form = StudyForm(request.POST if action == "change" else None, initial=initial)
    share = ShareForm(request.POST if action == "share" else None)
    share.offer_classes_of(user)
    try:
        if form.is_valid():
            sharing.change_study(user, study_id, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
        elif share.is_valid():
            sharing.share(user, study_id, share.people(), share.cleaned_data["may_edit"])
        elif action == "delete":
            sharing.delete_study(user, study_id)
            return redirect("studies")
        elif "remove" in request.POST:
            member = get_object_or_404(User.objects.named(request.POST["remove"]))
            sharing.stop_sharing(user, study_id, member)
        elif "up" in request.POST:
            chapters.move_up(user, study_id, request.POST["up"])
    except RefusedError as refusal:
        if share.is_bound:
            share.add_error("names", refusal.message)
        else:
            messages.error(request, refusal.message)
    if request.method == "POST" and not (form.errors or share.errors):
        return redirect("study_settings", study_id)
    listed = enumerate(access.chapters_of(study), 1)
    context = {
        "study": study,
        "is_owner": role is access.Role.OWNER,
        "form": form,
        "share": share,
        "link": shareable(request, study.get_absolute_url()),
        "members": study.members.select_related("user").order_by("-may_edit", "user__name_key"),
        "chapters": [(chapter, queries.chapter_name(chapter, place)) for place, chapter in listed],
    }
    return render(request, "learning/studies/settings.html", context)


@study_page
def chapter_settings(request: HttpRequest, study_id: str, chapter_id: str) -> HttpResponse:
    study, _role = access.open_study(study_id, viewer_of(request), access.Role.EDITOR)
    if request.POST.get("action") == "delete":
        seen = request.POST.get("version", "")
        try:
            chapters.delete_chapter(user_of(request), study_id, chapter_id, seen)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
        return redirect("study_settings", study_id)
    chapter = access.chapter_in(study, chapter_id)
    initial = {name: getattr(chapter, name) for name in ("name", "rule", "is_exercise")}
    initial["seen"] = chapters.settings_of(chapter)
    form = ChapterForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            chapters.change_chapter(user_of(request), study_id, chapter_id, **form.cleaned_data)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)
        return redirect(f"{study.get_absolute_url()}#{chapter_id}")
    context = {"study": study, "chapter": chapter, "form": form}
    return render(request, "learning/studies/chapter.html", context)


@study_page
def leave(request: HttpRequest, study_id: str) -> HttpResponse:
    if request.method == "POST" and (viewer := viewer_of(request)):
        sharing.stop_sharing(viewer, study_id, viewer)
    return redirect("studies")


@study_page
def results(request: HttpRequest, study_id: str) -> HttpResponse:
    study, _role = access.open_study(study_id, viewer_of(request), access.Role.EDITOR)
    pupils = [m.user for m in study.members.filter(may_edit=False).select_related("user")]
    exercises = []
    for place, chapter in enumerate(access.chapters_of(study), 1):
        if chapter.is_exercise:
            attempts = chapter.attempts.select_related("user").order_by("solved_at", "pk")
            rows = sorted(attempts[:_ATTEMPTS_SHOWN], key=lambda row: row.solved_at is None)
            begun = {row.user for row in rows}
            rows += [ChapterAttempt(user=user) for user in pupils if user not in begun]
            exercises.append((queries.chapter_name(chapter, place), rows))
    return render(
        request, "learning/studies/results.html", {"study": study, "exercises": exercises}
    )
