"""The computer player. It imports only the rules, so it runs in a process without Django."""
