"""`python -m wartui`."""

from wartui.cli import main

main()
