"""What a skill's manifest claims and hides."""
