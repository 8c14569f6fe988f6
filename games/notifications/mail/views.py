from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.links import shareable
from accounts.views import user_of
from games.models import Subscription
from games.notifications.mail import subscriptions
from games.notifications.mail.forms import SubscriptionForm
from games.runtime.refusals import RefusedError


@never_cache
@login_required
def subscription(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if user.is_guest:
        return redirect("register")
    stored = Subscription.objects.filter(user=user).first() or Subscription(language=get_language())
    initial = {name: getattr(stored, name) for name in ("warnings", "digest", "language")}
    sent = request.POST if request.method == "POST" and settings.EMAIL_HOST else None
    form = SubscriptionForm(sent, initial={"email": user.email, **initial})
    if form.is_valid():
        site = shareable(request, "/").removesuffix("/")
        try:
            link_sent = subscriptions.subscribe(user, site, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
        else:
            check = _("A link is on its way to that address. Open it to confirm.")
            messages.success(request, check if link_sent else _("Your mail settings are saved."))
            return redirect("mail_settings")
    context = {
        "form": form,
        "wanted": stored.warnings or stored.digest,
        "confirmed": user.email and stored.confirmed_address == user.email,
    }
    return render(request, "notifications/mail_settings.html", context)


@login_not_required
@never_cache
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """A button, because programs that check mail for viruses open its links."""
    found = subscriptions.to_confirm(token)
    done = found and found.confirmed_address == found.user.email
    if found and request.method == "POST":
        subscriptions.confirm(found)
        done = True
    context = {"subscription": found, "done": done}
    return render(request, "notifications/confirm.html", context, status=200 if found else 400)


@login_not_required
@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here without a session. In a browser, the page posts by itself."""
    user_id = subscriptions.subscriber_of(token)
    if user_id and request.method == "POST":
        subscriptions.unsubscribe(user_id)
    context = {"known": user_id, "done": request.method == "POST"}
    return render(
        request, "notifications/unsubscribe.html", context, status=200 if user_id else 400
    )
