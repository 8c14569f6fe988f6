MAX_BYTES = 2_000_000
MAX_GAMES = 5_000
MAX_DEPTH = 1_000
# The largest board has 400 points, and passes take none.
MAX_MOVES = 1_000
MAX_NAME_LENGTH = 200
