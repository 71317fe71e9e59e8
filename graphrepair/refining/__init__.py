"""Repairing from feedback, a location or memory; finding mistakes; refining in a loop."""
