"""The most cards that each kind of answer is given for."""

FRACTION_LIMIT = 10
"""Values as fractions. Up to here nothing is compiled. Denominators reach 61 digits."""

EXACT_LIMIT = 24
"""The exact census and guaranteed battles, which take a byte for every position."""

VALUE_LIMIT = 32
"""Values, payoff matrices and optimal mixes."""

SEARCH_LIMIT = 60
"""Verdicts by search: a position and its result share one 64-bit word."""

CARD_LIMIT = 10_000
"""Any one position."""

CENSUS_LIMIT = 100_000
"""The deals of a census."""
