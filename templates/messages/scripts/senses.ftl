search-found = You find { $who }, hidden.
search-nobody = You find nobody hidden.
evaluating-whom = Whose mind will you weigh?
evaluating-no-mind = That has no mind to weigh.
evaluating-failed = You cannot make out that mind.
evaluating-read = { $who } has { $intelligence } intelligence, and { $mana } mana left.
