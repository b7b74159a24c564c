"""One HTML file that plays a ROM."""
