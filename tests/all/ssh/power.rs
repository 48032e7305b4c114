//! A session has its character's power, as that stands at each request, and is never the owner's.

use std::rc::Rc;

use liegeward_core::{
    host::{AccountCommand, Limiter},
    model::Power,
    protocol::{FrontendKind, Query},
    text::TextFrontend,
};
use liegeward_tui::link::{ConsoleSession, Request, Style, Update};

use super::client::Host;
use crate::{ops::program::assert_has, town::Town};

const F2: &str = "\x1bOQ";

#[tokio::test]
async fn a_gm_polls_a_servant_and_a_player_cannot() {
    let host = Host::start(&[]);
    let mut mara = host.pipe("Mara").await;
    host.grant("Mara", Power::Implementor);
    mara.types("#go sandbox\n#add servant_contract\n#add task_instruction\n#set me bank 100").await;
    // The crown would pay a servant that she summoned as staff.
    host.grant("Mara", Power::Player);
    mara.types("use contract\nOdo\nmale\ngive instruction to Odo\nmessage\nOpening hours\nDawn to dusk.").await;
    assert_has(&mara.expect("#servant Odo poll\nbalance", "You need the power").await, "100 gold");

    host.grant("Mara", Power::Implementor);
    mara.expect("#servant Odo poll\nbalance", "99 gold").await;
    mara.expect("#lua return 1", "Only the server's own console").await;
}

#[tokio::test]
async fn the_gm_view_comes_and_goes_with_power() {
    let host = Host::start(&[]);
    let mut mara = host.full_screen("Mara").await;
    mara.send(F2).await;
    mara.until_shown("The GM view is for staff").await;
    assert!(!mara.screen().contains("F2 GM"));

    host.grant("Mara", Power::Demigod);
    mara.until_shown("F2 GM").await;
    mara.send(F2).await;
    mara.until_shown("1 by SSH").await;

    host.grant("Mara", Power::Hero);
    mara.until_gone("1 by SSH").await;
    mara.until_shown("Followers").await;
}

/// No console is trusted to leave these unasked.
#[test]
fn the_server_answers_a_staff_request_only_while_the_character_is_staff() {
    let mut town = Town::new();
    let mara = town.commoner("Mara");
    let (hub, limiter) = (town.hub(), Rc::new(Limiter::new(town.hub())));
    let frontend = TextFrontend::new(hub, FrontendKind::Ssh);
    let mut session = ConsoleSession::open_remote(&frontend, mara, Style::FullScreen, None, &limiter).unwrap();
    let requests = [
        Request::ServerActivity { log_seen: 0 },
        Request::Query(Query::Inspect(mara.into())),
        Request::Query(Query::Panel("servants".into())),
        Request::Query(Query::Panel("economy".into())),
    ];
    for (power, answers) in [(Power::Player, 0), (Power::Demigod, requests.len()), (Power::Hero, 0)] {
        hub.manage(AccountCommand::SetPower { character: "Mara".into(), power }).unwrap();
        for request in requests.clone() {
            session.handle(request);
        }
        let is_answer = |update: &Update| matches!(update, Update::ServerActivity { .. } | Update::View(_, Some(_)));
        assert_eq!(session.take_updates().into_iter().filter(is_answer).count(), answers, "{power}");
    }
}
