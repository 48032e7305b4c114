//! What random words would seldom get done. The soak and the crash test mix these into their loads.

/// A line with staff commands in it, and what is read when it works. They work in this order for a new character.
pub const ERRANDS: [(&str, &str); 12] = [
    ("#set me strength 400; #set me magery 120; #set me intelligence 100", "You set intelligence"),
    ("#go jhelom_market; #add ruby; go to vendor; talk to vendor; sell goods; rub", "paid into your bank"),
    ("#go jhelom_market; #add log 3; go to crate; put logs in crate; talk to merchant; sell; all", "You sell * logs"),
    ("#go jhelom_hall; go to herald; /invitations; talk to herald; apply; marshal", "You have applied"),
    ("#go britain_hall; swear; yes", "citizen of Highmere"),
    ("#go jhelom_square; go to guide; talk to guide; winter stores", "Mission begun"),
    ("#go jhelom_square; go to guide; #add log 10; talk to guide; winter stores", "Mission complete"),
    ("#go jhelom_temple; go to priest; talk to priest; 2; yes", "a follower of Payren"),
    ("#go jhelom_temple; go to altar of payren; pray; meditate; embers", "You meditate"),
    ("#set me mana 100; #add scroll_of_bless; cast bless me; wait 1s", "Bless takes hold"),
    (
        "#go sandbox; #set me mana 100; #add scroll_of_summon_creature; cast summon creature; wait 2s",
        "answers your call",
    ),
    (
        "#set me mana 100; #add scroll_of_gate_travel; #add britain_rune; cast gate travel britain; wait 2s",
        "gate opens",
    ),
];
