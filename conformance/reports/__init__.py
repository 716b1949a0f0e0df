"""Results, shown to people and to CI systems. Reports read results and nothing else."""
