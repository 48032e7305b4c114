//! Kingdoms and their offices.

use super::subject::Subject;

pub struct Kingdoms;

impl Subject for Kingdoms {}
