"""The parts of scripts/gpu-check. Like scripts/bench, they need only the standard library."""
