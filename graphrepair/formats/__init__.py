"""Scripts and batches as text."""
