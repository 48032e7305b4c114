//! The labels that several of the servants' forms share.

crate::messages! {
    pub ACTION("servants-action-label") = "Action";
    pub TOPIC("servants-topic-label") = "Topic";
    pub(super) TASK("servants-task-label") = "Task";
    pub CLOSE("servants-close") = "Close";
    pub GOODBYE("servants-goodbye") = "Goodbye";
    pub(super) REMOVE_TASK("servants-remove-task") = "Remove a task";
    pub(super) EDIT_TASKS("servants-edit-tasks") = "Edit Tasks";
    pub(super) SHOW_SALES("servants-show-ledger") = "Show the ledger";
    pub(super) THE_CROWN("servants-the-crown") = "the crown";
    pub(super) BUY("servants-buy") = "Buy";
    pub(super) SELL("servants-sell") = "Sell";
    pub(super) SELL_TO("servants-sell-to") = "Sell to { $servant }";
    pub(super) SPECIALTY("servants-specialty-label") = "Specialty";
    pub(super) MINIMUM_QUALITY("servants-minimum-quality-label") = "Minimum quality";
    pub(super) PROFIT("servants-profit-label") = "Profit modifier";
    pub(super) TAKES_TIPS("servants-takes-tips-label") = "Takes tips";
    pub(super) SUBJECT("servants-subject-label") = "Subject";
    pub(super) LOTS("servants-lots") = "{ $count } { $count ->
        [one] lot
       *[other] lots
    }";
    pub(super) WHERE("servants-where-column") = "Where";
}
