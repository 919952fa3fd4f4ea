"""Learning platforms: their downloads come in, their grade sheets and feedback zips go out."""
