"""The views of Solve."""
