"""`python -m smt` is the `smt` command."""

from smt.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
