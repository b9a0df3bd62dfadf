"""Scenes built to meet what real code gets wrong. Each builder draws from the `Random` that it is given.

They use only draws that are the same on every platform, and integer coordinates unless they say otherwise.
"""
