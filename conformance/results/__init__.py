"""What a run leaves behind: results files and baselines."""
