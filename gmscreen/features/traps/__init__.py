"""Traps and other hidden things: setting, finding, disarming and springing them."""
