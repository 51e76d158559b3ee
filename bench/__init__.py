"""The benchmark of Bothways. `bench/run` builds what it needs and starts it."""
