"""Exact cycles by function: tracing a run, and reporting on it."""
