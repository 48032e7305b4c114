//! The rules of walking, sight and paths, on scenes built a tile at a time.
