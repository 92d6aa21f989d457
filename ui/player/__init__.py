"""The player window. It is handed cards, and can reach nothing else."""
