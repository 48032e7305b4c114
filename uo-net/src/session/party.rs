//! The client's own party window, bars, world map and `/` talk.

use liegeward_core::model::{Facet, MobileId, Position};
use liegeward_core::protocol::{Channel, Command, PartyAction, PartyMember};
use liegeward_core::world::VIEW_RANGE;

use crate::show::{Packets, words};
use crate::wire::*;

#[derive(Default)]
pub struct Party {
    members: Vec<PartyMember>,
    /// Those who have been in view. The client knows no name for any other.
    met: Vec<MobileId>,
}

impl Party {
    pub fn update(&mut self, me: Serial, here: Position, members: &[PartyMember], out: &mut Packets) {
        let serials = |members: &[PartyMember]| -> Vec<Serial> { members.iter().map(|it| it.id.into()).collect() };
        if members.is_empty() {
            out.push(PartyEnded { player: me });
        } else if serials(members) != serials(&self.members) {
            out.push(PartyList { members: serials(members) });
        }
        self.members = members.to_vec();
        self.met.retain(|&met| members.iter().any(|member| member.id == met));
        // The hits of all who are in view come anyway.
        for member in members.iter().filter(|member| member.position.is_within(VIEW_RANGE, here)) {
            let mobile = Serial::from(member.id);
            if !self.met.contains(&member.id) {
                self.met.push(member.id);
            }
            if mobile != me {
                out.push(Mana { gauge: Gauge { mobile, max: 100, now: member.mana.into() } });
                out.push(Stamina { gauge: Gauge { mobile, max: 100, now: member.stamina.into() } });
            }
        }
    }

    pub fn show_line(&self, speaker: MobileId, name: &str, text: &str, out: &mut Packets) {
        if self.met.contains(&speaker) {
            out.push(PartyLine { speaker: speaker.into(), text: text.into() });
        } else {
            words::group_chat(Channel::Party, name, text, out);
        }
    }

    pub fn show_positions(&self, me: Serial, map_number: impl Fn(Facet) -> u8, out: &mut Packets) {
        let others = self.members.iter().filter(|member| Serial::from(member.id) != me);
        let members = others.map(|&PartyMember { id, position: Position { x, y, facet, .. }, .. }| MemberPosition {
            member: id.into(),
            x,
            y,
            map: map_number(facet),
        });
        out.push(PartyPositions { members: members.collect() });
    }

    /// `None` for a packet that is not about the party.
    pub fn command(&self, packet: &FromClient) -> Option<Command> {
        let mobile = |serial: Serial| MobileId(serial.0);
        let chosen = |serial: Serial| (serial != Serial::NONE).then_some(mobile(serial));
        Some(Command::Party(match packet {
            // Outside a party, it can only be a command such as `/market ore`.
            FromClient::PartyChat(chat) if self.members.is_empty() => {
                return Some(Command::Typed(format!("/{}", chat.text)));
            }
            FromClient::PartyChat(chat) => PartyAction::Say(chat.text.clone()),
            FromClient::PartyTell(tell) => PartyAction::Tell(mobile(tell.member), tell.text.clone()),
            FromClient::PartyAdd(add) => PartyAction::Invite(chosen(add.member)),
            FromClient::PartyRemove(remove) => PartyAction::Remove(chosen(remove.member)),
            FromClient::PartyLoot(loot) => PartyAction::ShareCorpse(loot.allowed),
            FromClient::PartyAccept(accept) => PartyAction::Accept(mobile(accept.inviter)),
            FromClient::PartyDecline(decline) => PartyAction::Decline(mobile(decline.inviter)),
            _ => return None,
        }))
    }
}
