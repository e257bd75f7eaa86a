"""What happens at a d100 table, in Portuguese."""
