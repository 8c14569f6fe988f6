"""`gomoku bot`: a client that plays on a site with any Gomocup engine."""
