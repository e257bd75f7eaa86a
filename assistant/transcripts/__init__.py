"""Transcripts: their format, recording and replay."""
