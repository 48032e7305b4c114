//! The `messages` module.

use crate::{protocol::Message, script::api::Module};

pub(super) const MESSAGES: Module = Module {
    name: "messages",
    about: "The words in `templates/messages/`. Any `Message` may be `{ id = \"…\", args = { name = … } }`.",
    define: |api| {
        api.harmless(|api| api.function(
            "format(message: Message): string",
            "Its words, for a label or for an argument of another message. A string has no cliloc and marks no command.",
            |_, message: Message| Ok(message.to_string()),
        ))
    },
};
