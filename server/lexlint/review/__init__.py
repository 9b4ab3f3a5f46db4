"""What is done with findings: records, baselines, comparing, fixing and the inventory."""
