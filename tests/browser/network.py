import json


class Network:
    """Stands between a page and its table's socket, and can lose what passes or cut the line."""

    def __init__(self, page):
        self.page, self.sent, self.lines = page, [], []
        self.loses_sent = self.loses_received = False
        page.route_web_socket("**/ws/tables/**", self._relay)

    def _relay(self, line):
        server = line.connect_to_server()
        self.lines.append((line, server))

        def send(message):
            self.sent.append(json.loads(message))
            if not self.loses_sent:
                server.send(message)

        line.on_message(send)
        server.on_message(lambda message: self.loses_received or line.send(message))

    def count(self, kind):
        return sum(message["type"] == kind for message in self.sent)

    def go_silent(self):
        self.loses_sent = self.loses_received = True

    def cut(self):
        """The socket closes, and nothing answers the page until `mend`."""
        self.page.route("**/socket.js", self._refuse_probe)
        for end in self.lines[-1]:
            end.close()

    def mend(self):
        self.loses_sent = self.loses_received = False
        self.page.unroute("**/socket.js", self._refuse_probe)

    def _refuse_probe(self, route):
        return route.abort() if route.request.method == "HEAD" else route.continue_()
