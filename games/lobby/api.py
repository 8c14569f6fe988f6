"""The docstrings here are the descriptions in the API's schema."""

from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.views import user_of
from games.lobby.queries import listing
from games.play import shapes
from games.play.commands.tables import create_table
from games.play.queries import tables
from games.play.serializers import TableSettingsSerializer
from games.runtime.rest.pagination import paged
from games.runtime.rest.schema import CURSOR, operation
from games.runtime.rest.shapes import page_of


class TableList(APIView):
    @operation("list_tables", {200: page_of(shapes.Table)}, CURSOR)
    def get(self, request: Request) -> Response:
        """Open public tables, newest first."""
        found = listing.open_tables().prefetch_related("seats__user__ratings")
        return paged(request, found, "-created_at", tables.table_summary)

    @operation("create_table", {201: shapes.Table}, body=TableSettingsSerializer, writes=True)
    def post(self, request: Request) -> Response:
        """Make a table. The caller is not seated yet."""
        settings = TableSettingsSerializer(data=request.data)
        settings.is_valid(raise_exception=True)
        table = create_table(user_of(request), settings.validated_data)
        return Response(tables.table_summaries([table])[0], status.HTTP_201_CREATED)
