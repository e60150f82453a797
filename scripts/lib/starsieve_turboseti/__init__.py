"""Measures turboSETI and starsieve-survey on the same recordings."""
