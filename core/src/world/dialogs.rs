//! Forms and target cursors. A rule asks, and goes on in a closure when the answer comes. Time has passed by then, so
//! the closure checks range, ownership and price again.

use super::World;
use crate::{
    model::{EntityId, Key, MobileId, Time},
    protocol::{Answer, Command, Cursor, CursorId, Event, Form, FormId, Message, Outcome, Target, TargetIntent, Text},
};

crate::messages! {
    ANSWER("form-answer") = "Answer";
    pub YES("form-yes") = "Yes";
    pub NO("form-no") = "No";
    LEFT_AS_IT_IS("dialogs-left-as-it-is") = "You leave things as they are.";
    NOT_ASKED("dialogs-not-asked") = "That question is no longer open.";
}

/// A player's oldest form is closed to make room past this many.
const MAX_OPEN_FORMS: usize = 8;

/// What a choice or a menu entry does.
pub type DialogCallback = Box<dyn FnOnce(&mut World) -> Outcome>;
type Reply<T> = Box<dyn FnOnce(&mut World, T) -> Outcome>;

/// Which things a typed name means first: `tame horse` means a wild one.
pub type TargetPreference = fn(&World, MobileId, EntityId) -> bool;

/// What a cursor is for.
#[derive(Clone)]
pub struct CursorSpec {
    pub prompt: Message,
    pub allows_ground: bool,
    pub intent: TargetIntent,
    pub prefer: TargetPreference,
}

impl CursorSpec {
    pub const fn new(prompt: Message) -> CursorSpec {
        CursorSpec { prompt, allows_ground: false, intent: TargetIntent::Neutral, prefer: |_, _, _| true }
    }

    pub fn or_ground(self) -> CursorSpec {
        CursorSpec { allows_ground: true, ..self }
    }

    pub fn intent(self, intent: TargetIntent) -> CursorSpec {
        CursorSpec { intent, ..self }
    }

    pub fn preferring(self, prefer: TargetPreference) -> CursorSpec {
        CursorSpec { prefer, ..self }
    }
}

struct Open<Id, Question, Value> {
    id: Id,
    question: Question,
    elevated: bool,
    reply: Reply<Value>,
}

/// What another player has proposed. It shows no window, and waits for a yes or a no.
pub struct OpenOffer {
    pub from: MobileId,
    pub kind: &'static str,
    pub made: Time,
    pub answer: Reply<bool>,
}

#[derive(Default)]
pub(super) struct Dialogs {
    offers: Vec<OpenOffer>,
    pub last_id: u32,
    forms: Vec<Open<FormId, Form, Answer>>,
    cursor: Option<Open<CursorId, CursorSpec, Target>>,
    /// Answers the next cursor of this command before the player sees it.
    preset: Option<Target>,
    /// The cursor that a preset answers. The one that the player sees stays open meanwhile.
    unseen_cursor: Option<Open<CursorId, CursorSpec, Target>>,
}

impl Dialogs {
    pub fn closing_events(&self) -> Vec<Event> {
        let forms = self.forms.iter().map(|open| Event::FormClosed(open.id));
        forms.chain(self.cursor.iter().map(|open| Event::CursorClosed(open.id))).collect()
    }

    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}

impl World {
    /// Oldest first.
    pub fn open_offers(&self, player: MobileId) -> &[OpenOffer] {
        self.online_state(player).map_or(&[], |online_state| &online_state.dialogs.offers)
    }

    pub fn open_offers_mut(&mut self, player: MobileId) -> Outcome<&mut Vec<OpenOffer>> {
        Ok(&mut self.online_state_mut(player)?.dialogs.offers)
    }

    /// A form of the same kind gives way to this one.
    pub fn ask(
        &mut self,
        player: MobileId,
        form: Form,
        reply: impl FnOnce(&mut World, Answer) -> Outcome + 'static,
    ) -> Outcome {
        self.open_form(player, form, Box::new(reply))
    }

    /// Apart from `ask`, so that it is compiled once and not for each caller.
    fn open_form(&mut self, player: MobileId, form: Form, reply: Reply<Answer>) -> Outcome {
        let online_state = self.online_state_mut(player)?;
        let id = FormId(online_state.dialogs.next_id());
        let forms = &mut online_state.dialogs.forms;
        let same = forms.iter().position(|open| open.question.report.kind == form.report.kind);
        let closed = same.or((forms.len() >= MAX_OPEN_FORMS).then_some(0)).map(|index| forms.remove(index).id);
        forms.push(Open { id, question: form.clone(), elevated: online_state.elevated, reply });
        if let Some(closed) = closed {
            self.send(player, Event::FormClosed(closed));
        }
        self.send(player, Event::Form(id, Box::new(form)));
        Ok(())
    }

    /// Adds one choice to a form that has no fields, and runs the action that is chosen.
    pub fn offer(
        &mut self,
        player: MobileId,
        form: Form,
        label: impl Into<String>,
        choices: Vec<(String, DialogCallback)>,
    ) -> Outcome {
        let (options, mut actions): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        self.ask(player, form.choice(label, options), move |world, answer| actions.swap_remove(answer.choice(0))(world))
    }

    pub fn confirm(
        &mut self,
        player: MobileId,
        title: impl Into<Text>,
        question: Message,
        if_yes: impl FnOnce(&mut World) -> Outcome + 'static,
    ) -> Outcome {
        let form = Form::new(title).paragraph(question).choice(ANSWER, [YES, NO]);
        self.ask(
            player,
            form,
            |world, answer| if answer.choice(0) == 0 { if_yes(world) } else { Err(LEFT_AS_IT_IS.into()) },
        )
    }

    /// An answer that does not fit is refused, and the form is sent again.
    pub fn answer_form(&mut self, player: MobileId, id: FormId, answer: Option<Answer>) -> Outcome {
        let forms = &mut self.online_state_mut(player)?.dialogs.forms;
        let Some(index) = forms.iter().position(|open| open.id == id) else { return NOT_ASKED.when(answer.is_some()) };
        match answer.map(|answer| forms[index].question.check(answer)).transpose() {
            Ok(answer) => {
                let open = forms.remove(index);
                self.send(player, Event::FormClosed(id));
                answer.map_or(Ok(()), |answer| self.resume(player, open, answer))
            }
            Err(refusal) => {
                let again = Event::Form(id, Box::new(forms[index].question.clone()));
                self.send(player, Event::Refused(refusal.into()));
                self.send(player, again);
                Ok(())
            }
        }
    }

    /// The target that comes back exists and is in view, and is the ground only if the aim allows it.
    pub fn pick(
        &mut self,
        player: MobileId,
        aim: CursorSpec,
        reply: impl FnOnce(&mut World, Target) -> Outcome + 'static,
    ) -> Outcome {
        self.open_cursor(player, aim, Box::new(reply))
    }

    fn open_cursor(&mut self, player: MobileId, aim: CursorSpec, reply: Reply<Target>) -> Outcome {
        let online_state = self.online_state_mut(player)?;
        let id = CursorId(online_state.dialogs.next_id());
        let cursor =
            Cursor { id, prompt: aim.prompt.clone().into(), allows_ground: aim.allows_ground, intent: aim.intent };
        let open = Open { id, question: aim, elevated: online_state.elevated, reply };
        if let Some(target) = online_state.dialogs.preset.take() {
            online_state.dialogs.unseen_cursor = Some(open);
            self.enqueue(player, Command::Target { cursor: id, target: Some(target) });
        } else {
            online_state.dialogs.cursor = Some(open);
            self.send(player, Event::Cursor(cursor));
        }
        Ok(())
    }

    /// Has this target answer the next cursor that the player's present command opens.
    pub fn preset_target(&mut self, player: MobileId, target: Option<Target>) {
        if let Ok(online_state) = self.online_state_mut(player) {
            online_state.dialogs.preset = target;
        }
    }

    /// Closes the cursor if it is still the open one. `resolve` turns what the player gave into a sound target.
    pub fn answer_cursor(
        &mut self,
        player: MobileId,
        id: CursorId,
        resolve: impl FnOnce(&mut World, &CursorSpec) -> Outcome<Option<Target>>,
    ) -> Outcome {
        let Dialogs { cursor, unseen_cursor, .. } = &mut self.online_state_mut(player)?.dialogs;
        let Some(open) = [cursor, unseen_cursor].into_iter().find_map(|it| it.take_if(|open| open.id == id)) else {
            return Ok(());
        };
        resolve(self, &open.question)?.map_or(Ok(()), |target| self.resume(player, open, target))
    }

    /// The kind of the open form or cursor that this command answers.
    pub fn dialog_answered_by(&self, player: MobileId, command: &Command) -> Option<Key> {
        let dialogs = &self.online_state(player).ok()?.dialogs;
        match *command {
            Command::Answer { form, .. } => {
                Some(dialogs.forms.iter().find(|open| open.id == form)?.question.report.kind.clone())
            }
            Command::Target { cursor, .. } => {
                let open = dialogs.cursor.iter().chain(&dialogs.unseen_cursor).find(|open| open.id == cursor)?;
                open.question.prompt.id().map(Key::from)
            }
            _ => None,
        }
    }

    pub fn close_cursor(&mut self, player: MobileId) {
        if let Some(open) =
            self.online_state_mut(player).ok().and_then(|online_state| online_state.dialogs.cursor.take())
        {
            self.send(player, Event::CursorClosed(open.id));
        }
    }

    fn resume<Id, Question, Value>(
        &mut self,
        player: MobileId,
        open: Open<Id, Question, Value>,
        value: Value,
    ) -> Outcome {
        self.online_state_mut(player)?.elevated |= open.elevated;
        (open.reply)(self, value)
    }
}
