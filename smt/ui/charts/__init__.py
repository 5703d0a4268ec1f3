"""One file a chart. Each builds its spec once, and is passed its data."""
