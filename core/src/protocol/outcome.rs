//! How an action can fail.

use std::{fmt, panic::Location};

use crate::messages::{Message, Text};

crate::messages! {
    GONE("gone") = "That is no longer there.";
    BROKEN("fault") = "Something went wrong on the server. The staff have been told.";
}

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The rules do not allow it, and nothing has changed. The player is told why.
    Refused(Message),
    /// What it concerned has left the world, as is expected of things that a timer or an event names. Only a player who
    /// asked for it just now is told.
    Gone,
    /// A mistake in the program, a script or a template. It is logged, counted and shown to staff.
    Fault(Box<Fault>),
}

/// What went wrong that never should, in words for whoever mends it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(pub String);

impl Failure {
    /// Names the line that calls it.
    #[track_caller]
    pub fn fault(cause: impl fmt::Display) -> Failure {
        let place = Location::caller();
        Failure::Fault(Box::new(Fault(format!("{}:{}: {cause}", place.file(), place.line()))))
    }

    /// What to tell the player who asked.
    pub fn message(&self) -> Message {
        match self {
            Failure::Refused(why) => why.clone(),
            Failure::Gone => GONE,
            Failure::Fault(_) => BROKEN,
        }
    }

    /// Whether it is that refusal, with whatever arguments.
    pub fn is(&self, refusal: &Message) -> bool {
        matches!(self, Failure::Refused(why) if why.id().is_some() && why.id() == refusal.id())
    }

    /// Fails with this unless the condition holds.
    pub fn unless(self, condition: bool) -> Outcome {
        if condition { Ok(()) } else { Err(self) }
    }

    /// Fails with this if the condition holds.
    pub fn when(self, condition: bool) -> Outcome {
        self.unless(!condition)
    }
}

impl Message {
    /// Refuses with this message unless the condition holds.
    pub fn unless(self, condition: bool) -> Outcome {
        if condition { Ok(()) } else { Err(self.into()) }
    }

    /// Refuses with this message if the condition holds.
    pub fn when(self, condition: bool) -> Outcome {
        self.unless(!condition)
    }
}

impl From<Message> for Failure {
    fn from(why: Message) -> Failure {
        Failure::Refused(why)
    }
}

impl From<Failure> for Text {
    fn from(failure: Failure) -> Text {
        failure.message().into()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Fault(fault) => fault.fmt(out),
            other => other.message().fmt(out),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Failure {}
