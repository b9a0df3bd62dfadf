"""What evaluators do that no protocol does. Each habit is one small function around the oracle."""
