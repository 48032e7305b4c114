//! Accounts, passwords, bans and powers, from the command line and in game.

use liegeward_uo::client::Client;

use super::program::{Site, assert_has};
use crate::town::Town;

#[test]
fn the_command_line_manages_accounts_whether_or_not_the_server_runs() {
    let site = Site::new();
    site.refuses(&["account", "list"], "there is no stored world");
    site.prints(&["account", "create", "Pia"], "\u{FEFF}open-sesame\r\n", "The account pia is made");
    let server = site.serve(&[]);
    Client::connect(server.uo, Default::default(), "pia", "open-sesame").unwrap();
    let mut odo = server.player("create", "Odo");

    site.succeeds(&["account", "power", "odo", "high_god"], "");
    odo.expect("#stats", "Statistics");
    site.succeeds(&["account", "ban", "Odo", "Too", "loud"], "");
    odo.reads("banned: Too loud");
    server.dial("connect Odo open-sesame").reads("banned: Too loud");
    let reset = site.succeeds(&["console"], "#password pia\n");
    let invented = reset.lines().find_map(|line| line.strip_prefix("The password of the account pia is now ")).unwrap();
    Client::connect(server.uo, Default::default(), "pia", invented).unwrap();
    assert!(!site.logs("").contains(invented));
    drop(server);

    site.prints(&["account", "list"], "", "odo: Odo (high_god); banned: Too loud");
    site.succeeds(&["account", "unban", "odo"], "");
    site.succeeds(&["account", "password", "odo"], "pearl-barley\n");
    site.refuses(&["account", "unban", "nobody"], "no account or character");
    let server = site.serve(&[]);
    server.dial("connect Odo open-sesame").reads("is wrong");
    server.dial("connect Odo pearl-barley").reads("Jhelom");
    assert_has(&site.logs("audit"), "the command line: The account odo has a new password");
}

#[test]
fn staff_ban_only_those_below_them_and_a_ban_outlasts_a_restart() {
    let mut town = Town::new();
    let [mara, odo, pia] = ["Mara", "Odo the Bold", "Pia"].map(|name| town.commoner(name));
    town.as_owner(mara, "#power demigod");
    town.as_owner(pia, "#power demigod");

    town.expect(mara, "#ban Pia", "as much power as you");
    town.expect(mara, "#ban Nobody", "no account or character");
    town.expect(mara, "#ban odo the bold Stole a horse", "is banned");
    town.expect_heard(odo, "banned: Stole a horse");
    town.restart();
    assert!(town.stage.log_in(odo).is_err());
    town.expect(mara, "#unban Odo the Bold", "no longer banned");
    town.log_in(odo);
}
