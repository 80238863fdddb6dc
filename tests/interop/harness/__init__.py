"""Starts Toolgate and the outside programs that it is tested against, all on loopback."""
