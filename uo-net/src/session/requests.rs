//! What a client's packets ask of the world.

use liegeward_core::model::{ContainerSpot, EntityId, ItemId, Lock, MobileId, Position, Skill, Stat};
use liegeward_core::protocol::{self, Command, Destination, Query};

use super::{Request, Session, VIEW_RANGE, speech};
use crate::show::Packets;
use crate::wire::*;

fn entity(serial: Serial) -> EntityId {
    serial.0.into()
}

fn aimed_at(serial: Serial) -> Option<protocol::Target> {
    Some(protocol::Target::Entity(entity(serial)))
}

fn skill(number: u16) -> Option<Skill> {
    Skill::from_repr(number.try_into().ok()?)
}

impl Session {
    /// Adds to `requests` what the packet asks for. What needs no word from the world is answered in `out`.
    pub fn receive(&mut self, packet: FromClient, requests: &mut Vec<Request>, out: &mut Packets) {
        self.tooltips.notice(&packet);
        requests.extend(self.pending_queries.drain(..).map(Request::Ask));
        let tooltip = |thing| Request::Ask(Query::Tooltip(entity(thing)));
        match packet {
            FromClient::Ping(ping) => {
                let due = self.tooltips.take_due();
                requests.extend(due.into_iter().map(|thing| Request::Recheck(Query::Tooltip(entity(thing)))));
                requests.push(Request::Echo(ping));
            }
            FromClient::ViewRange(_) => out.push(ViewRange { tiles: VIEW_RANGE }),
            FromClient::Logout(_) => {
                out.push(Logout { granted: true });
                requests.push(Request::Leave);
            }

            FromClient::Click(Click { thing }) => requests.push(Request::AskName(match entity(thing) {
                EntityId::Mobile(mobile) => Query::Mobile(mobile),
                EntityId::Item(item) => Query::Item(item),
            })),
            FromClient::NameRequest(request) => {
                requests.push(Request::AskName(Query::Health(MobileId(request.mobile.0))))
            }
            FromClient::Inquiry(Inquiry { kind, mobile }) => requests.push(Request::Ask(match kind {
                Inquiry::SKILLS => Query::Skills,
                _ if mobile == self.me => Query::Status,
                _ => Query::Health(MobileId(mobile.0)),
            })),
            FromClient::DoubleClick(DoubleClick { thing }) if thing.0 & DoubleClick::PAPERDOLL != 0 => {
                requests.push(Request::Ask(Query::Paperdoll(MobileId(thing.0 & !DoubleClick::PAPERDOLL))));
            }
            FromClient::TooltipRequest(request) => requests.extend(request.things.into_iter().map(tooltip)),
            FromClient::OldTooltipRequest(request) => requests.push(tooltip(request.thing)),

            FromClient::ProfileRequest(request) => {
                requests.push(Request::Ask(Query::Profile(MobileId(request.mobile.0))))
            }
            FromClient::PartyPositionsRequest(_) => {
                self.party.show_positions(self.me, |facet| self.supply.map_number(facet), out)
            }

            FromClient::EquipMacro(EquipMacro { items }) => {
                let to = Destination::Wear(MobileId(self.me.0));
                requests.extend(
                    items.iter().map(|item| Request::Do(Command::Move { item: ItemId(item.0), amount: None, to })),
                );
            }
            FromClient::UnequipMacro(UnequipMacro { layers }) => requests.push(Request::TakeOff(layers)),
            FromClient::Say(say) => requests.push(speech::request(say)),
            FromClient::SayAscii(SayAscii { mode, hue, text }) => {
                requests.push(speech::request(Say { mode, hue, text, keywords: Vec::new() }))
            }
            packet => requests.extend(self.command(packet, out).map(Request::Do)),
        }
    }

    fn command(&mut self, packet: FromClient, out: &mut Packets) -> Option<Command> {
        Some(match packet {
            FromClient::Step(step) => self.ask_for_step(step, out)?,
            FromClient::Resync(_) => self.ask_for_resync(out)?,
            FromClient::ProfileUpdate(update) if update.mobile == self.me => Command::Describe(update.text),
            FromClient::PaperdollButton(pressed) => match pressed.button {
                PaperdollButton::GUILD => Command::Typed("guild menu".into()),
                PaperdollButton::QUESTS => Command::Typed("journal".into()),
                _ => return None,
            },
            FromClient::TextCommand(command) => text_command(command)?,
            FromClient::ArrowClick(click) if click.with_right_button => Command::Typed("arrow off".into()),
            FromClient::ArrowClick(_) => Command::Typed("journal".into()),
            FromClient::HelpRequest(_) => Command::Typed("page".into()),

            FromClient::DoubleClick(click) => Command::Use(entity(click.thing)),
            FromClient::UseOn(UseOn { item, target }) => {
                Command::UseOn { item: ItemId(item.0), target: aimed_at(target)? }
            }
            FromClient::Lift(Lift { item, amount }) => {
                self.held = Some(ItemId(item.0));
                Command::Lift { item: ItemId(item.0), amount: amount.max(1).into() }
            }
            FromClient::DropItem(drop) => self.put_down(drop.item, self.destination(&drop)),
            FromClient::Equip(Equip { item, wearer, .. }) => self.put_down(item, Destination::Wear(MobileId(wearer.0))),

            FromClient::WarMode(mode) => {
                // The client changes mode only on an answer, and the world tells only of changes.
                if mode.on == self.at_war {
                    out.push(mode.clone());
                }
                Command::WarMode(mode.on)
            }
            FromClient::Attack(attack) => Command::Attack(MobileId(attack.foe.0)),
            FromClient::Cast(Cast { spell }) => Command::Cast { spell, target: None },
            FromClient::CastOn(CastOn { spell, target }) => Command::Cast { spell, target: aimed_at(target) },
            FromClient::UseSkillOn(used) => {
                Command::UseSkill { skill: skill(used.skill)?, target: aimed_at(used.target) }
            }
            FromClient::LockSkill(locked) => Command::LockSkill(skill(locked.skill)?, Lock::from_repr(locked.lock)?),
            FromClient::LockStat(LockStat { stat, lock }) => {
                let stat = *[Stat::Strength, Stat::Dexterity, Stat::Intelligence].get(usize::from(stat))?;
                Command::LockStat(stat, Lock::from_repr(lock)?)
            }
            FromClient::Rename(Rename { mobile, name }) => Command::Rename { creature: MobileId(mobile.0), name },

            FromClient::Target(target) => self.dialogs.aim(&target, self.position.facet)?,
            FromClient::MenuRequest(request) => Command::OpenMenu(entity(request.thing)),
            FromClient::MenuChoice(choice) => self.dialogs.choose(self.me, &choice, out)?,
            FromClient::GumpReply(reply) => self.dialogs.answer(&reply, out)?,
            packet => self.party.command(&packet).or_else(|| self.commerce.command(packet, out))?,
        })
    }

    fn destination(&self, &DropItem { at: Point { x, y, z }, onto, .. }: &DropItem) -> Destination {
        match entity(onto) {
            _ if onto == Serial::WORLD => Destination::Ground(Position { x, y, z, ..self.position }),
            EntityId::Mobile(mobile) => Destination::Mobile(mobile),
            EntityId::Item(item) => Destination::Item(item, (x != DropItem::ANYWHERE).then_some(ContainerSpot(x, y))),
        }
    }

    fn put_down(&mut self, item: Serial, to: Destination) -> Command {
        self.held = None;
        Command::Move { item: ItemId(item.0), amount: None, to }
    }
}

fn text_command(TextCommand { kind, text }: TextCommand) -> Option<Command> {
    let number = || text.split_whitespace().next()?.parse().ok();
    Some(match kind {
        TextCommand::USE_SKILL => Command::UseSkill { skill: skill(number()?)?, target: None },
        TextCommand::CAST | TextCommand::CAST_FROM_BOOK => Command::Cast { spell: number()?, target: None },
        TextCommand::OPEN_SPELLBOOK => Command::OpenSpellbook,
        TextCommand::OPEN_DOOR => Command::OpenDoor,
        TextCommand::GESTURE if ["bow", "salute"].contains(&text.as_str()) => Command::Typed(format!("emote {text}s")),
        _ => return None,
    })
}
