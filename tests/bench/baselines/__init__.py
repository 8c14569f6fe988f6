"""Two servers to measure the site against. They speak just enough of its protocol."""
