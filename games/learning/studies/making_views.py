"""Adding a chapter, to a new study or an old one."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import shown_name
from accounts.views import user_of
from games.history.imports.views import members_only
from games.learning.studies import access, sources
from games.learning.studies.commands import chapters, importing
from games.learning.studies.forms import BlankOrFileForm, NewChapterForm
from games.models import Job, Study
from games.play.settings import TableSettings
from games.records.problems import Problem
from games.records.setups import as_moves
from games.records.tree import Tree
from games.rules import Rule
from games.runtime.refusals import RefusedError


@never_cache
@members_only
def new(request: HttpRequest) -> HttpResponse:
    user, tree = user_of(request), None
    try:
        if any(name in request.GET for name in sources.NAMES):
            tree = sources.tree_from(request.GET, user)
    except RefusedError as refusal:
        return render(request, "learning/no_analysis.html", {"refusal": refusal}, status=400)
    data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = (NewChapterForm if tree else BlankOrFileForm)(
        data, files, initial={"study": request.GET.get("study")}
    )
    form.offer_studies_of(user)
    if form.is_valid():
        try:
            return _import(user, form) if form.cleaned_data.get("file") else _add(user, form, tree)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
    context = {"form": form, "tree": tree, "pictured": tree and _main_line(tree)}
    return render(request, "learning/studies/new.html", context)


def _main_line(tree: Tree) -> list[str]:
    moves = [node.move for node in tree.main_line() if node.move] if not tree.setup else []
    return [str(move) for move in (*as_moves(tree.setup, tree.turn), *moves)]


@transaction.atomic
def _add(user: User, form: NewChapterForm, tree: Tree | None) -> HttpResponse:
    sent = form.cleaned_data
    if tree is None:
        tree = Tree(size=sent["size"] or 15, rule=Rule(sent["rule"]) if sent["rule"] else None)
        TableSettings(tree.rule or Rule.FREESTYLE, tree.size).check_board()
    tree.name = sent["name"] or " – ".join(shown_name(n) for n in (tree.black, tree.white) if n)
    study_id = sent["study"] or chapters.create_study(user, tree.name or _("My study")).id
    chapter = chapters.add_chapter(user, study_id, tree, sent.get("is_exercise", False))
    return redirect(f"/studies/{study_id}/#{chapter.id}")


def _import(user: User, form: NewChapterForm) -> HttpResponse:
    sent = form.cleaned_data
    name = sent["name"] or sent["file"][0][0].rpartition(".")[0] or _("My study")
    study_id = sent["study"] or chapters.create_study(user, name).id
    try:
        job = importing.start_import(
            user,
            study_id,
            sent["file"],
            sent["rule"],
            sent["encoding"],
            sent["name"],
            is_new=not sent["study"],
        )
    except RefusedError:
        if not sent["study"]:
            Study.objects.filter(pk=study_id).delete()
        raise
    return redirect("study_import", job.pk)


@require_safe
@never_cache
@members_only
def import_report(request: HttpRequest, job_id: str) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id, owner=user_of(request), kind=importing.JOB.name)
    result, study = job.result, Study.objects.filter(pk=job.arguments["study"]).first()
    if study and access.role_in(study, user_of(request)) is None:
        raise Http404
    remarks = [Problem(**remark).describe(_) for remark in result.get("remarks", [])]
    if "refusal" in result:
        remarks.append(RefusedError(result["refusal"], **result["details"]).message)
    made = study.chapters.filter(pk__in=result.get("chapters", []), filled_by="") if study else None
    first = made.order_by("number").first() if made else None
    context = {
        "job": job,
        "study": study,
        "remarks": remarks,
        "first": first,
        "chapters": made.count() if made else 0,
        "moves": sum(chapter.node_count - 1 for chapter in made or []),
        # So that a wrong guess of the encoding is seen.
        "samples": first.nodes.exclude(comment="").order_by("number")[:3] if first else [],
    }
    return render(request, "learning/studies/import.html", context)
