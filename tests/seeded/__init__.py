"""Float evaluators with faults that can be switched on, for testing the suite and its diagnosis.

They are independent evidence only while they share no code with the oracle: import nothing from it here.
"""
