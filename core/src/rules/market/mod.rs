//! The market that all merchants share.

use super::subject::Subject;

pub struct Market;

impl Subject for Market {}
