MAX_BYTES = 2_000_000
MAX_GAMES = 5_000
MAX_DEPTH = 1_000
# The largest board has 400 points, and passes take none.
MAX_MOVES = 1_000
MAX_NAME_LENGTH = 200
# Nodes, values, words or lines in one game, and lines or XML elements between a file's games.
# Each takes a byte of the file but a hundred or more of memory.
MAX_PARTS = 100_000
