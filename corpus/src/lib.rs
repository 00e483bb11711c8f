//! The case file, the program generator and the shrinker.
