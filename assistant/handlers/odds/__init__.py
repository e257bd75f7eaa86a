"""Odds and advice."""
