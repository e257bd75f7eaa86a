"""What a group decides and makes for itself."""
