"""Loads templates so that their fixed parts are drawn once for each language.

Most of a page's tags only translate a sentence, or name a route or a static file.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.template import Context, Node, NodeList, Template
from django.template.base import TextNode
from django.template.defaulttags import IfNode, LoadNode, URLNode
from django.template.loaders import base, cached
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.utils.translation import get_language


class _Joining(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        _join_fixed_parts(template.nodelist)
        return template


class Loader(cached.Loader, _Joining):
    """In this order, no other thread can see a template until its parts are joined."""


class _FixedPart(Node):
    child_nodelists = ()

    def __init__(self, nodes: NodeList) -> None:
        self._nodes = nodes
        self._drawn: dict[tuple[str | None, bool], str] = {}

    def render(self, context: Context) -> str:
        key = get_language(), context.autoescape
        if key not in self._drawn:
            self._drawn[key] = self._nodes.render(context)
        return self._drawn[key]


def _join_fixed_parts(nodes: NodeList) -> None:
    joined: list[Node] = []
    for fixed, run in groupby(nodes, _is_fixed):
        part = NodeList(run)
        if fixed and not all(isinstance(node, TextNode) for node in part):
            joined.append(_FixedPart(part))
        else:
            joined += part
    nodes[:] = joined
    for node in nodes:
        for inner in _lists_in(node):
            _join_fixed_parts(inner)


def _lists_in(node: Node) -> Iterator[NodeList]:
    if isinstance(node, IfNode):
        return (branch for _, branch in node.conditions_nodelists)
    return (getattr(node, name) for name in node.child_nodelists if getattr(node, name, None))


def _is_fixed(node: Node) -> bool:
    match node:
        case TranslateNode(asvar=None):
            return _are_literal(node.filter_expression, node.message_context)
        case URLNode(asvar=None):
            return _are_literal(node.view_name, *node.args, *node.kwargs.values())
        case StaticNode(varname=None):
            return _are_literal(node.path)
    return isinstance(node, TextNode | LoadNode)


def _are_literal(*expressions: Any) -> bool:
    return all(
        not each.filters and (not each.is_var or each.var.lookups is None)
        for each in expressions
        if each is not None
    )
