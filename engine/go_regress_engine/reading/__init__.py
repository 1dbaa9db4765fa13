"""Lookahead about single strings: can one be captured, can two be connected?"""
