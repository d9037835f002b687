"""The terminal app and the commands: two thin views of `wartui_engine`."""
