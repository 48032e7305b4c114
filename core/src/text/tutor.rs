//! The first five minutes: one tip at a time, each given when the player has done what the last one said.

use serde::{Deserialize, Serialize};

use super::{Line, Tone};
use crate::{
    model::words,
    protocol::{Event, FollowerKind, FollowerRow, Message},
    rules::refusals::TOO_FAR,
};

crate::messages! {
    GO_CLOSER("tip-go-closer") = "`go to it` takes you there. Then try again.";
    HIRE_AFTER_TAMING("tip-hire-after-taming") =
        "Say `all follow` to lead the way. Now for a fighter: `go pit`, then `hire`.";
    HIRE("tip-hire") = "Nobody should travel alone. Type `go pit` to walk to where the fighters wait, then `hire`.";
    PAY("tip-pay") = "Step up and pay a few days ahead: `give 30 gold to { $hireling }`.";
    TAME("tip-tame") =
        "Say `all follow` to lead the way. Now for a mount: `go paddock`, and `tame horse` until it \
         works.";
    TALK("tip-talk") =
        "`all follow` brings them along, and `pets` shows how they are. Then `go square` and `talk to servant`.";
    DONE("tip-done") = "You know the basics. `help` has the rest, and `chat` reaches everyone who is playing.";
    LABEL("tip-label") = "Tip:";
}

/// The id of the message in which a hireling names its wage.
const OFFER: &str = "hireling-offer";
const TIMES_ADVISED: u32 = 3;

/// What the player is to do next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TutorialStep {
    #[default]
    Ask,
    Pay,
    Tame,
    Talk,
    Done,
}

#[derive(Default)]
pub struct Tutor {
    pub lesson: TutorialStep,
    followers: Option<u32>,
    /// The one whose offer was heard.
    hireling: Option<String>,
    has_a_pet: bool,
    times_too_far: u32,
}

impl Tutor {
    pub const PREFERENCE: &str = "lesson";

    /// Returns whether the player has got on, and a tip is due.
    pub fn watch(&mut self, event: &Event) -> bool {
        let mut gained_a_follower = false;
        if let Event::Status(status) = event {
            gained_a_follower = self.followers.is_some_and(|before| before < status.followers);
            self.followers = Some(status.followers);
        }
        self.lesson = match (self.lesson, event) {
            (TutorialStep::Ask, Event::Speech(speech)) if speech.words.id.as_deref() == Some(OFFER) => {
                self.hireling = Some(words::without_article(&speech.name).to_owned());
                TutorialStep::Pay
            }
            (TutorialStep::Ask | TutorialStep::Pay | TutorialStep::Tame, _) if gained_a_follower => self.lesson,
            (TutorialStep::Talk, Event::FormClosed(_)) => TutorialStep::Done,
            _ => return false,
        };
        true
    }

    /// Hiring and taming may be done in either order.
    pub fn take_stock(&mut self, followers: &[FollowerRow]) {
        let has_a_hireling = followers.iter().any(|follower| follower.kind == FollowerKind::Hireling);
        self.has_a_pet =
            followers.iter().any(|follower| matches!(follower.kind, FollowerKind::Pet | FollowerKind::BondedPet));
        self.lesson = match self.lesson {
            TutorialStep::Ask | TutorialStep::Pay if has_a_hireling && !self.has_a_pet => TutorialStep::Tame,
            TutorialStep::Ask | TutorialStep::Pay if has_a_hireling => TutorialStep::Talk,
            TutorialStep::Tame if self.has_a_pet => TutorialStep::Talk,
            // The offer was made on an earlier visit.
            TutorialStep::Pay if self.hireling.is_none() => TutorialStep::Ask,
            lesson => lesson,
        };
    }

    /// A word on a refusal that newcomers meet before they know the way round it.
    pub fn advise(&mut self, event: &Event) -> Option<Line> {
        let is_too_far = matches!(event, Event::Refused(refusal) if refusal.is(&TOO_FAR));
        self.times_too_far += u32::from(is_too_far);
        (is_too_far && self.times_too_far <= TIMES_ADVISED).then(|| tip(GO_CLOSER))
    }

    pub fn tip(&self) -> Line {
        let words = match self.lesson {
            TutorialStep::Ask if self.has_a_pet => HIRE_AFTER_TAMING,
            TutorialStep::Ask => HIRE,
            TutorialStep::Pay => {
                let hireling = self.hireling.as_deref().unwrap_or_default();
                PAY.with("hireling", hireling)
            }
            TutorialStep::Tame => TAME,
            TutorialStep::Talk => TALK,
            TutorialStep::Done => DONE,
        };
        tip(words)
    }
}

fn tip(words: Message) -> Line {
    let label = Line::new(Tone::Question, format_args!("{} ", LABEL));
    label.then(Line::quoting(Tone::Plain, words)).hanging(5)
}
