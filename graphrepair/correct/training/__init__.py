"""Training correctors on cases."""
