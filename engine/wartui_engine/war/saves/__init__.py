"""Runs on disk: the file format, and saving so that no run is lost."""
