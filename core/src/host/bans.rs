//! Bans of accounts and of addresses. They run by the real date, so they also run out while the server is down.

use std::{
    net::IpAddr,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use ipnet::IpNet;

use super::{
    Hub, LoginError,
    targets::{self, Target},
};
use crate::{
    model::{Ban, MobileId, words},
    protocol::{Message, Outcome, Report},
    rules::contact::{self, state::Restriction},
    world::World,
};

crate::messages! {
    YOUR_ACCOUNT("ban-your-account") = "This account is banned: { $reason }";
    YOUR_ACCOUNT_UNTIL("ban-your-account-until") = "This account is banned until { $end }: { $reason }";
    YOUR_ADDRESS("ban-your-address") = "Your address is banned: { $reason }";
    YOUR_ADDRESS_UNTIL("ban-your-address-until") = "Your address is banned until { $end }: { $reason }";
    NO_REASON("ban-no-reason") = "no reason was given.";

    ACCOUNT("ban-account") = "the account { $account }";
    ADDRESS("ban-address") = "the address { $address }";
    BANNED("ban-placed") = "{ $target } is banned.";
    BANNED_FOR("ban-placed-for") = "{ $target } is banned for { $span }.";
    UNBANNED("ban-lifted") = "{ $target } is no longer banned.";
    NOT_BANNED("ban-not-banned") = "{ $target } is not banned.";
    BAD_END("ban-bad-end") =
        "\"{ $typed }\" is no end for a ban. Give a span such as 12h or 3d, a coming date as YYYY-MM-DD, or forever.";
    TOO_WIDE("ban-too-wide") = "A ban covers a /{ $prefix } network at most.";

    TITLE("bans-title") = "Bans";
    NONE("bans-none") = "Nobody is banned.";
    WHO("bans-who") = "Account or address";
    UNTIL("bans-until") = "Until";
    REASON("bans-reason") = "Reason";
    FOREVER("bans-forever") = "forever";
}

const LONGEST_BAN: Duration = Duration::from_hours(100 * 365 * 24);
const WIDEST_PREFIX: u8 = 8;

impl Hub {
    /// `terms` is an optional end, and then the reason.
    pub(super) fn ban(&self, target: &Target, terms: &str) -> Outcome<Message> {
        let terms = words::clean_line(terms);
        let (span, reason) = read_terms(&terms)?;
        let reason = if reason.is_empty() { NO_REASON.to_string() } else { reason };
        let ban = Ban { reason, ends_at: span.map(|span| now() + span.as_secs()) };
        match target {
            Target::Account(key) => {
                self.change(|world| world.tables.accounts.get_or_default(key.clone()).ban = Some(ban));
            }
            Target::Network(network) => {
                TOO_WIDE.with("prefix", WIDEST_PREFIX).when(network.prefix_len() < WIDEST_PREFIX)?;
                self.change(|world| {
                    forget_ended_address_bans(world);
                    world.tables.address_bans.insert(*network, ban);
                });
            }
        }
        self.change(|world| contact::share(world, restriction(target)));
        self.enforce_ban(&restriction(target));
        let done = span.map_or(BANNED, |span| BANNED_FOR.with("span", words::span(span)));
        Ok(done.with("target", describe(target)))
    }

    /// Ends the connections that a ban covers, if it is in force. It may have been placed in another realm.
    pub(super) fn enforce_ban(&self, restriction: &Restriction) {
        match restriction {
            Restriction::AccountBan(key) => {
                if let Err(LoginError::Banned(news)) = self.check_ban(key) {
                    self.revoke_account(key, &news);
                }
            }
            Restriction::AddressBan(network) => {
                let ban = self.world().tables.address_bans.get(network).cloned();
                if let Some(ban) = ban.filter(is_in_force) {
                    let news = word(&ban, YOUR_ADDRESS, YOUR_ADDRESS_UNTIL);
                    self.revoke_logins(|login| network.contains(&login.address), &news);
                }
            }
            Restriction::Ignore { .. } | Restriction::Mute(_) => {}
        }
    }

    pub(super) fn unban(&self, target: &Target) -> Outcome<Message> {
        let lifted = self.change(|world| match target {
            Target::Account(key) => world.tables.accounts.get_or_default(key.clone()).ban.take(),
            Target::Network(network) => world.tables.address_bans.remove(network),
        });
        if lifted.is_some() {
            self.change(|world| contact::share(world, restriction(target)));
        }
        NOT_BANNED.with("target", describe(target)).unless(lifted.as_ref().is_some_and(is_in_force))?;
        Ok(UNBANNED.with("target", describe(target)))
    }

    pub(super) fn ban_in_game(&self, by: MobileId, argument: &str) -> Outcome<Message> {
        let (target, terms) = targets::leading(&self.world(), argument)?;
        targets::check_outranked_by(&self.world(), by, &target)?;
        self.ban(&target, terms)
    }

    pub(super) fn unban_in_game(&self, by: MobileId, name: &str) -> Outcome<Message> {
        let target = targets::named(&self.world(), name)?;
        targets::check_outranked_by(&self.world(), by, &target)?;
        self.unban(&target)
    }

    pub(super) fn check_ban(&self, key: &str) -> Result<(), LoginError> {
        match self.world().tables.accounts.get(key).and_then(|account| account.ban.as_ref()) {
            Some(ban) if is_in_force(ban) => Err(LoginError::Banned(word(ban, YOUR_ACCOUNT, YOUR_ACCOUNT_UNTIL))),
            _ => Ok(()),
        }
    }

    pub(super) fn check_address_ban(&self, address: IpAddr) -> Result<(), LoginError> {
        let world = self.world();
        let networks = std::iter::successors(Some(IpNet::from(address.to_canonical())), IpNet::supernet);
        let bans = networks.filter_map(|network| world.tables.address_bans.get(&network));
        match bans.filter(|ban| is_in_force(ban)).max_by_key(|ban| ban.ends_at.unwrap_or(u64::MAX)) {
            Some(longest) => Err(LoginError::Banned(word(longest, YOUR_ADDRESS, YOUR_ADDRESS_UNTIL))),
            None => Ok(()),
        }
    }
}

pub(super) fn report(world: &World) -> Report {
    let of_accounts = world.tables.accounts.iter().filter_map(|(key, it)| Some((key.to_string(), it.ban.as_ref()?)));
    let of_addresses = world.tables.address_bans.iter().map(|(network, ban)| (network.to_string(), ban));
    let mut rows = Vec::new();
    for (who, ban) in of_accounts.chain(of_addresses) {
        if is_in_force(ban) {
            rows.push([who, ban.ends_at.map_or_else(|| FOREVER.to_string(), date), ban.reason.clone()]);
        }
    }
    if rows.is_empty() {
        return Report::new(TITLE).paragraph(NONE);
    }
    Report::new(TITLE).table([WHO, UNTIL, REASON], rows)
}

pub(super) fn is_in_force(ban: &Ban) -> bool {
    ban.ends_at.is_none_or(|end| now() < end)
}

/// With the ban's `reason`, and its `end` if it has one.
pub(super) fn word(ban: &Ban, without_end: Message, with_end: Message) -> Message {
    ban.ends_at.map_or(without_end, |end| with_end.with("end", date(end))).with("reason", &ban.reason)
}

fn restriction(target: &Target) -> Restriction {
    match target {
        Target::Account(key) => Restriction::AccountBan(key.clone()),
        Target::Network(network) => Restriction::AddressBan(*network),
    }
}

fn describe(target: &Target) -> Message {
    match target {
        Target::Account(key) => ACCOUNT.with("account", key),
        Target::Network(network) => ADDRESS.with("address", network),
    }
}

fn forget_ended_address_bans(world: &mut World) {
    let bans = &world.tables.address_bans;
    let ended: Vec<_> = bans.iter().filter(|(_, ban)| !is_in_force(ban)).map(|(&network, _)| network).collect();
    for network in ended {
        world.tables.address_bans.remove(&network);
        contact::share(world, Restriction::AddressBan(network));
    }
}

/// How long the ban lasts, and its reason. `3d`, `for 3 days` and `until 2030-01-31` are all ends.
fn read_terms(terms: &str) -> Outcome<(Option<Duration>, String)> {
    let all: Vec<_> = terms.split(' ').collect();
    let is_lead = ["for", "until"].iter().any(|lead| all[0].eq_ignore_ascii_case(lead));
    let words = &all[usize::from(is_lead)..];
    let first = words.first().copied().unwrap_or_default();
    if first.eq_ignore_ascii_case("forever") {
        return Ok((None, words[1..].join(" ")));
    }
    for count in (1..=words.len().min(2)).rev() {
        let typed = words[..count].join(" ");
        if let Some(span) = read_span(&typed).or_else(|| span_until(&typed)) {
            BAD_END.with("typed", typed).unless((Duration::from_secs(1)..=LONGEST_BAN).contains(&span))?;
            return Ok((Some(span), words[count..].join(" ")));
        }
    }
    // A bare number or a mistyped date must not become the reason of a ban with no end.
    let is_numeric = first.starts_with(|it: char| it.is_ascii_digit()) && !first.contains(char::is_alphabetic);
    BAD_END.with("typed", first).when(is_numeric || all[0].eq_ignore_ascii_case("until"))?;
    Ok((None, terms.to_owned()))
}

/// `1M` is a month, so the letters' case counts where it can.
fn read_span(typed: &str) -> Option<Duration> {
    words::parse_span(typed).or_else(|| words::parse_span(&typed.to_lowercase()))
}

/// Until that date begins, in UTC. It is zero for a date that has begun.
fn span_until(date: &str) -> Option<Duration> {
    let end = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok()?;
    Some(Duration::from_secs(seconds_since_1970(end).saturating_sub(now())))
}

fn now() -> u64 {
    seconds_since_1970(SystemTime::now())
}

fn seconds_since_1970(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// `2030-01-31 12:00:00 UTC`.
fn date(seconds_since_1970: u64) -> String {
    let stamp = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds_since_1970));
    stamp.to_string().replace('T', " ").replace('Z', " UTC")
}
