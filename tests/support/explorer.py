"""Has the explorer count at once, and makes up games for it that branch as real ones do."""

import random
from itertools import product

from django.db import connection

from accounts.models import User
from games.learning.explorer import commands
from games.models import ImportedGame
from games.rules import Point
from games.rules.orientation import images
from tests.support.stored_games import store

_STEPS = sorted(product(range(-3, 4), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)


def count_all(at_a_time=8):
    while commands.count_some_games(at_a_time) | commands.count_some_imports(at_a_time):
        pass


def made_up_line(chance):
    """From 10 to 40 moves, turned any way. In each position, half of the games play one move."""
    stones = [Point(7, 7)]
    for _ in range(chance.randint(9, 39)):
        near = (Point((stones[-1].column + x) % 15, (stones[-1].row + y) % 15) for x, y in _STEPS)
        free = (point for point in near if point not in stones)
        stones.append(next((point for point in free if chance.random() < 0.5), stones[-1]))
    turn = chance.randrange(8)
    return " ".join(str(images(stone, 15)[turn]) for stone in dict.fromkeys(stones))


def store_counted(games, imports):
    """Busy plays half of the games, and owns the imports."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -400000")
    store(games, line=made_up_line)
    busy, chance = User.objects.get(username="Busy"), random.Random(1)
    ImportedGame.objects.bulk_create(
        ImportedGame(owner=busy, rule="renju", size=15, line=made_up_line(chance), result=result)
        for result in chance.choices(["black", "white", "draw"], k=imports)
    )
    count_all(2000)
