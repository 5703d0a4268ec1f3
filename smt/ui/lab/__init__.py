"""The parts of the Compare and Explore pages."""
