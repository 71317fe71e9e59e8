"""Remembered corrections, and their use on later scripts."""
