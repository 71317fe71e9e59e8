"""Edits: their language, their meaning, and when two of them are one."""
