"""Scripts: a goal and a partial order of steps."""
