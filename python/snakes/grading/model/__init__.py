"""The frozen types that travel from the judge to the messages."""
