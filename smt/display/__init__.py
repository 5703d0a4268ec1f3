"""HTML and SVG from a result, for pages, handouts and notebooks alike."""
