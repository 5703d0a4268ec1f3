"""Colours that the Compare and Explore charts share. assets/lab.css gives the sides the same."""

SIDE_COLOURS = ("#d97f0e", "#3b7ddd")
BLUE, GREY = "#3b7ddd", "#8a8f98"
INK = "currentColor"  # the page's own text colour, in either theme
