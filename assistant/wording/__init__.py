"""Outcomes in Portuguese."""
