from django.urls import path

from games.lobby import api, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("ladder/", views.ladder, name="ladder"),
    path("play/computer/", views.play_computer, name="play_computer"),
    path("play/one-screen/", views.play_one_screen, name="play_one_screen"),
]

api_patterns = [path("tables/", api.TableList.as_view())]
