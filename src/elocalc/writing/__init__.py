"""Standings out to files."""
