"""A small vocabulary of vector operations, in portable LLVM."""
