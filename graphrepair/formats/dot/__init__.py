"""The DOT language, as Graphviz reads it."""
