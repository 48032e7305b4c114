//! Tests of what every subject stands on.

mod lua_reference;
