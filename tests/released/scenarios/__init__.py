"""What a release plays in order to be recorded. Nothing here scripts a die or touches the state."""
