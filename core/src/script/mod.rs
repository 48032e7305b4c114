//! The Lua sandbox.

use std::{cell::RefCell, rc::Rc};

use crate::{
    content::{Content, Loaded},
    model::{EntityId, ItemId, MobileId, Skill},
    rules::subject::MenuItem,
    world::{Fact, ScriptCall, World},
};

pub struct Scripts;

impl Scripts {
    pub fn load(_: &Rc<RefCell<World>>, _: &Content) -> Loaded<Scripts> {
        Ok(Scripts)
    }
    pub fn notice(&self, _: &Fact) {}
    pub fn call(&self, _: ScriptCall) {}
    pub fn rest(&self) {}
    pub fn ring(&self, _: EntityId, _: &str) {}
    pub fn think(&self, _: MobileId) -> bool {
        false
    }
    pub fn use_thing(&self, _: EntityId, _: MobileId) -> bool {
        false
    }
    pub fn use_skill(&self, _: Skill, _: MobileId) -> bool {
        false
    }
    pub fn receive(&self, _: MobileId, _: MobileId, _: ItemId) -> bool {
        false
    }
    pub fn menu(&self, _: EntityId, _: MobileId) -> Vec<MenuItem> {
        Vec::new()
    }
}

pub fn evaluate(_: &mut World, _: MobileId, _: &str) {}
