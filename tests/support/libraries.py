import random

from games.records.tree import Tree
from games.rules import Point


def library(nodes, seed=1):
    """Lines of up to 30 moves near the centre, with a comment or a label on every tenth node."""
    chance, tree = random.Random(seed), Tree()
    points = [Point(column, row) for column in range(3, 12) for row in range(3, 12)]
    path, count = [tree.root], 0
    while count < nodes:
        del path[max(1, len(path) - 1 - int(chance.expovariate(0.25))) :]
        if len(path) == 1 and tree.root.children:
            path.append(chance.choice(tree.root.children))
        for _ in range(chance.randint(1, 10)):
            taken = {node.move for node in (*path, *path[-1].children)}
            free = [point for point in chance.sample(points, 4) if point not in taken]
            if free and len(path) <= 30 and count < nodes:
                path.append(path[-1].child(free[0]))
                count += 1
                if count % 20 == 0:
                    path[-1].add_comment(f"黑棋先手，第{count}变。白棋必须防守。")
                elif count % 10 == 0:
                    path[-2].set_label(free[0], "A")
            elif not free and path[-1].children:
                # Nearly every point has been tried here, so new lines must begin further on.
                path.append(chance.choice(path[-1].children))
    return tree
