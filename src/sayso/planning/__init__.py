"""Transcript and conversation in, typed plan out."""
