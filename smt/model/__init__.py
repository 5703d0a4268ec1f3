"""The trained tables and language models, read-only, and their file format."""
