"""From a sentence of feedback to an edit."""
