//! Nobody gets in where they don't belong, whatever their client sends.

mod answers;
mod attempts;
mod estate;
mod fairness;
mod passwords;
mod removal;
mod serials;
mod states;
mod words;
