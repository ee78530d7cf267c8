"""The command line: arguments and messages, no statistics."""
