"""What the guest needs only in WebAssembly, where it has no files and no installed libraries."""
