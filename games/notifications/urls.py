from django.urls import path

from games.notifications import views
from games.notifications.mail import views as mail

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("mail/", mail.subscription, name="mail_settings"),
    path("mail/confirm/<str:token>/", mail.confirm, name="confirm_address"),
    path("mail/unsubscribe/<str:token>/", mail.unsubscribe, name="unsubscribe"),
]
