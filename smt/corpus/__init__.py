"""Reading users' files: sentence pairs, Chinese usage text and a dictionary."""
