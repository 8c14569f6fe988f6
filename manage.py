#!/usr/bin/env python
from gomoku_site.cli import main

if __name__ == "__main__":
    main()
