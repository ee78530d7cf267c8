"""`python -m surescreen` is the `surescreen` command."""

from surescreen.cli.app import main

if __name__ == "__main__":
    main()
