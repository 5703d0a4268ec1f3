"""The Streamlit app. Pages read traces and compute no probability."""
