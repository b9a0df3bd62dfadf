# gmpy2 ships no types. Its rationals behave as Fraction does, except in arithmetic with floats.
from fractions import Fraction

mpq = Fraction
