//! Keeps the password in a database's URL out of whatever quotes a setting.

use std::ops::Range;

/// With a star for each byte of a password, so that offsets still hold.
pub fn hide_passwords(text: &str) -> String {
    let mut hidden = String::new();
    for line in text.split_inclusive('\n') {
        let mut line = line.to_owned();
        for secret in [in_user_part(&line), in_parameter(&line)].into_iter().flatten() {
            line.replace_range(secret.clone(), &"*".repeat(secret.len()));
        }
        hidden.push_str(&line);
    }
    hidden
}

/// `postgres://user:PASSWORD@host`.
fn in_user_part(line: &str) -> Option<Range<usize>> {
    let user = line.find("://")? + "://".len();
    let password = user + line[user..].find(':')? + 1;
    Some(password..line.rfind('@').filter(|&end| end > password)?)
}

/// `password=PASSWORD`, with all that follows it.
fn in_parameter(line: &str) -> Option<Range<usize>> {
    let password = line.find("password=")? + "password=".len();
    Some(password..line.trim_end().len().max(password))
}
