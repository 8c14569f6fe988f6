MAX_BYTES = 2_000_000
MAX_GAMES = 10_000
MAX_DEPTH = 1_000
# The largest board has 400 points, and passes take none.
MAX_MOVES = 1_000
MAX_NAME_LENGTH = 200
# Nodes, values, words or lines in one game, and lines or XML elements between a file's games.
# Each takes a byte of the file but a hundred or more of memory.
MAX_PARTS = 100_000

# Of a zip, or of several files at once. The site takes no more in one upload either.
MAX_FILES = 10_000
MAX_UNPACKED_BYTES = 10_000_000

# Of files that are read with their variations. An ordinary library has up to 150,000 nodes, and
# one that proves an opening has a million or more.
MAX_TREE_BYTES = 32_000_000
MAX_NODES = 1_500_000
