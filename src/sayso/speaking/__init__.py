"""Spoken replies."""
