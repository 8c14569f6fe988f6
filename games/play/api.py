"""The docstrings here are the descriptions in the API's schema."""

from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.models import Table
from games.play import shapes
from games.play.queries import tables
from games.runtime.rest.schema import operation


class TableDetail(APIView):
    @operation("get_table", {200: shapes.Table})
    def get(self, request: Request, table_id: str) -> Response:
        """One table."""
        return Response(tables.table_summary(get_object_or_404(Table, pk=table_id)))
