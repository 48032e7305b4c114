treasure-chest-dead = Your hands pass through the lock.
treasure-chest-far = You must stand beside the chest.
treasure-chest-wait = Your hands are not steady yet. Wait a moment.
treasure-chest-trap = The pick slips and a trap goes off! The lock is the weaker for it.
treasure-chest-opened = The chest falls apart as it opens. You take { $gold } gold and { $find }.
