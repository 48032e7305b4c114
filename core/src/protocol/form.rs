//! One description of every dialog. It becomes a gump, a terminal dialog or a numbered prompt.

use serde::{Deserialize, Serialize};

use super::{FamilyTree, Gauge, Outcome, Text};
use crate::model::{Key, words};

crate::messages! {
    OKAY("form-okay") = "Okay";
    NOT_OFFERED("form-not-offered") = "That is not an answer to this question.";
    TOO_LONG("form-too-long") = "{ $label } can be { $most } characters at most.";
    EMPTY("form-empty") = "{ $label } cannot be empty.";
    OUT_OF_RANGE("form-out-of-range") = "{ $label } must be from { $min } to { $most }.";
}

/// The heading of a table's column of mobiles or items. The GM view finds the column by it, so it is not a message.
pub const ID_COLUMN: &str = "Id";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormId(pub u32);

/// Something to read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Which report or form this is: the id of the title's message, or else the title.
    pub kind: Key,
    pub title: String,
    pub body: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Heading(Text),
    Paragraph(Text),
    /// Labels with their values.
    Facts(Vec<(Text, Text)>),
    Table {
        columns: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// Labelled values in order. A frontend that cannot draw shows them as a table.
    Chart {
        label: String,
        points: Vec<(String, f64)>,
    },
    /// The legend names the parts of each gauge, and may be empty.
    Gauges {
        legend: Vec<String>,
        gauges: Vec<Gauge>,
    },
    FamilyTree(FamilyTree),
    PageBreak,
}

impl Block {
    pub fn is_picture(&self) -> bool {
        matches!(self, Block::Chart { .. } | Block::Gauges { .. } | Block::FamilyTree(_))
    }
}

impl Report {
    pub fn new(title: impl Into<Text>) -> Report {
        let title = title.into();
        let kind = title.id.clone().unwrap_or_else(|| title.as_str().into());
        Report { kind, title: title.to_string(), body: Vec::new() }
    }

    pub fn block(mut self, block: Block) -> Report {
        self.body.push(block);
        self
    }

    pub fn heading(self, text: impl Into<Text>) -> Report {
        self.block(Block::Heading(text.into()))
    }

    pub fn paragraph(self, text: impl Into<Text>) -> Report {
        self.block(Block::Paragraph(text.into()))
    }

    pub fn facts<L: Into<Text>>(self, facts: impl IntoIterator<Item = (L, String)>) -> Report {
        self.block(Block::Facts(facts.into_iter().map(|(label, value)| (label.into(), value.into())).collect()))
    }

    pub fn table<const N: usize>(
        self,
        columns: [impl Into<String>; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Report {
        let rows = rows.into_iter().map(Vec::from).collect();
        self.block(Block::Table { columns: columns.map(Into::into).into(), rows })
    }
}

/// Something to read and fields to fill in. A form that is one `Choice` is answered by the choice alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub report: Report,
    pub fields: Vec<Field>,
    /// The label of the button that sends it.
    pub submit: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub label: String,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldKind {
    Choice {
        options: Vec<String>,
    },
    /// Any number of the options.
    Ticks {
        options: Vec<String>,
    },
    Tick {
        initial: bool,
    },
    Number {
        min: i64,
        max: i64,
        initial: Option<i64>,
    },
    Text {
        max_chars: usize,
        initial: String,
        many_lines: bool,
        may_be_empty: bool,
    },
}

impl From<Report> for Form {
    fn from(report: Report) -> Form {
        Form { report, fields: Vec::new(), submit: OKAY.into() }
    }
}

impl Form {
    pub fn new(title: impl Into<Text>) -> Form {
        Report::new(title).into()
    }

    pub fn paragraph(self, text: impl Into<Text>) -> Form {
        Form { report: self.report.paragraph(text), ..self }
    }

    pub fn submit(self, label: impl Into<String>) -> Form {
        Form { submit: label.into(), ..self }
    }

    pub fn field(mut self, label: impl Into<String>, kind: FieldKind) -> Form {
        self.fields.push(Field { label: label.into(), kind });
        self
    }

    pub fn choice(self, label: impl Into<String>, options: impl IntoIterator<Item = impl Into<String>>) -> Form {
        self.field(label, FieldKind::Choice { options: options.into_iter().map(Into::into).collect() })
    }

    pub fn ticks(self, label: impl Into<String>, options: impl IntoIterator<Item = impl Into<String>>) -> Form {
        self.field(label, FieldKind::Ticks { options: options.into_iter().map(Into::into).collect() })
    }

    pub fn tick(self, label: impl Into<String>, initial: bool) -> Form {
        self.field(label, FieldKind::Tick { initial })
    }

    pub fn number(self, label: impl Into<String>, min: i64, max: i64, initial: Option<i64>) -> Form {
        self.field(label, FieldKind::Number { min, max, initial })
    }

    /// One line that may not be empty.
    pub fn line(self, label: impl Into<String>, max_chars: usize) -> Form {
        self.field(label, FieldKind::Text { max_chars, initial: String::new(), many_lines: false, may_be_empty: false })
    }

    /// The options of a form that is one choice or only a button, from which a player may simply walk away.
    pub fn conversation(&self) -> Option<&[String]> {
        match &self.fields[..] {
            [] => Some(std::slice::from_ref(&self.submit)),
            [Field { kind: FieldKind::Choice { options }, .. }] => Some(options),
            _ => None,
        }
    }

    /// The answer with its texts cleaned, if it is one that this form offered.
    pub fn check(&self, answer: Answer) -> Outcome<Answer> {
        NOT_OFFERED.unless(answer.0.len() == self.fields.len())?;
        self.fields.iter().zip(answer.0).map(|(field, value)| field.check(value)).collect::<Outcome<_>>().map(Answer)
    }
}

impl Field {
    /// Frontends that ask field by field may call this to ask again at once; the core checks in any case.
    pub fn check(&self, value: Value) -> Outcome<Value> {
        match (&self.kind, value) {
            (FieldKind::Choice { options }, Value::Choice(index)) if index < options.len() => Ok(Value::Choice(index)),
            (FieldKind::Ticks { options }, Value::Ticks(mut ticked)) if ticked.iter().all(|&i| i < options.len()) => {
                ticked.sort_unstable();
                ticked.dedup();
                Ok(Value::Ticks(ticked))
            }
            (FieldKind::Tick { .. }, value @ Value::Tick(_)) => Ok(value),
            (&FieldKind::Number { min, max, .. }, Value::Number(number)) => {
                OUT_OF_RANGE
                    .with("label", &self.label)
                    .with("min", min)
                    .with("most", max)
                    .unless((min..=max).contains(&number))?;
                Ok(Value::Number(number))
            }
            (&FieldKind::Text { max_chars, many_lines, may_be_empty, .. }, Value::Text(text)) => {
                let text = if many_lines { words::clean_text(&text) } else { words::clean_line(&text) };
                TOO_LONG.with("label", &self.label).with("most", max_chars).when(text.chars().count() > max_chars)?;
                EMPTY.with("label", &self.label).when(text.is_empty() && !may_be_empty)?;
                Ok(Value::Text(text))
            }
            _ => Err(NOT_OFFERED.into()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Choice(usize),
    Ticks(Vec<usize>),
    Tick(bool),
    Number(i64),
    Text(String),
}

/// A value for each field, in order. A rule only sees one that fits its form, so the readers cannot fail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer(pub Vec<Value>);

impl Answer {
    pub fn choice(&self, field: usize) -> usize {
        if let Some(&Value::Choice(index)) = self.0.get(field) { index } else { 0 }
    }

    pub fn ticks(&self, field: usize) -> &[usize] {
        if let Some(Value::Ticks(ticked)) = self.0.get(field) { ticked } else { &[] }
    }

    pub fn tick(&self, field: usize) -> bool {
        self.0.get(field) == Some(&Value::Tick(true))
    }

    pub fn number(&self, field: usize) -> i64 {
        if let Some(&Value::Number(number)) = self.0.get(field) { number } else { 0 }
    }

    pub fn text(&self, field: usize) -> &str {
        if let Some(Value::Text(text)) = self.0.get(field) { text } else { "" }
    }
}
