"""Draws objects that refer to one another as boxes and arrows."""
