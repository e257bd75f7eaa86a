"""The conversation itself, and phrases that lean on earlier ones."""
