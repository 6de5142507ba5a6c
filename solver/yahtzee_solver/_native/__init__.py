"""The compiled kernels. Their sources are in cython_ext/."""
