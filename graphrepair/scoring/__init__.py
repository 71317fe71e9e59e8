"""Scoring predicted edits and scripts by what they mean."""
