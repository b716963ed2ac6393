"""Races Fluidview against other viewers, and times its frames. Run it with `make bench`."""
