"""RIF XML: lookup tables, and games that refer to them by id."""

import io
import re
from functools import partial
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from games.records.limits import MAX_DEPTH, MAX_GAMES, MAX_NAME_LENGTH
from games.records.notation import add_move, words
from games.records.problems import RecordError
from games.records.record import DRAW, Draft, Entry, Found, require_few_parts, rule_named
from games.records.text import fold
from games.rules import Rule

SIGNATURE = re.compile(r"<(?:\?xml|!doctype|(?:\w{1,20}:)?(?:database|games?)[\s>])", re.IGNORECASE)
_DECLARATION = re.compile(r"\A<\?xml[^>\n]*>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:AMP|LT|GT|QUOT|APOS);")
_RESULTS = {"1": "black", "0": "white", "0.5": DRAW, ".5": DRAW, "1/2": DRAW}

_Tables = dict[tuple[str, str], dict[str, str]]


def find(text: str) -> Found:
    if not SIGNATURE.search(text):
        text = fold(text)
    start = found.start() if (found := SIGNATURE.search(text)) else 0
    # Blank lines stand in for a title, so that the parser's line numbers are the file's.
    document = "\n" * text.count("\n", 0, start) + _DECLARATION.sub("", text[start:])
    games: list[Element] = []
    tables: _Tables = {}
    broken_at = _parse(_ENTITY.sub(lambda entity: entity[0].lower(), document), games, tables)
    for game in games:
        yield Entry(None, partial(_read, game, tables))
    if broken_at:
        yield Entry(broken_at, _refuse_the_rest)


def _parse(document: str, games: list[Element], tables: _Tables) -> int | None:
    """Collects what it can, and returns the line at which the XML is malformed, if it is."""
    depth = elements = 0
    try:
        for event, element in iterparse(io.StringIO(document), events=("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise RecordError("too_deep", limit=MAX_DEPTH)
            if event == "start":
                continue
            elements += 1
            require_few_parts(elements)
            element.tag = element.tag.rpartition("}")[2].lower()
            element.attrib = {
                name.lower(): value[:MAX_NAME_LENGTH] for name, value in element.attrib.items()
            }
            if element.tag == "game":
                games.append(element)
            elif "id" in element.attrib:
                tables[element.tag, element.attrib["id"]] = element.attrib
            if len(games) > MAX_GAMES:
                break
    except DefusedXmlException as error:
        raise RecordError("xml_entities") from error
    except ParseError as error:
        return error.position[0]
    return None


def _refuse_the_rest() -> Draft:
    raise RecordError("bad_xml")


def _read(game: Element, tables: _Tables) -> Draft:
    def row(table: str, attribute: str) -> dict[str, str]:
        return tables.get((table, game.get(attribute, "")), {})

    def player(colour: str) -> str:
        return " ".join(row("player", colour).get(part, "") for part in ("name", "surname")).strip()

    tournament = row("tournament", "tournament")
    rule = row("rule", "rule") or tables.get(("rule", tournament.get("rule", "")), {})
    score = fold(game.get("bresult", "")).strip().replace(",", ".")
    draft = Draft(
        black=player("black"),
        white=player("white"),
        event=tournament.get("name", ""),
        date=tournament.get("start", ""),
        result=_RESULTS.get(re.sub(r"\.0+$|(?<=\.5)0+$", "", score), ""),
        rule=rule_named(rule.get("name", "")),
        likely_rule=Rule.RENJU,
        size=15,
    )
    if note := game.findtext("info", "").strip():
        draft.comments[0] = note
    for element in game.findall("move"):
        for word in words(" ".join([element.text or "", *(child.tag for child in element)])):
            add_move(draft, word)
    return draft
