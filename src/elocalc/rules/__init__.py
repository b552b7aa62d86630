"""Every rating formula, once: plain typed Python that runs in CPython, compiled, and in the browser."""
