"""The lesson plans in docs/, with their figures and examples filled in from the model."""
