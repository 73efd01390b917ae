//! The library: indexing large files, and the queries on them.
