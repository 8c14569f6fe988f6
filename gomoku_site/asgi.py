"""Pages and sockets. `gomoku serve` runs this together with the worker that it needs."""

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from games.consumers.routing import sockets

application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
