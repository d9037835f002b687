"""Set-ups as people write them: hands, files, options and presets, and the way back to text."""
