package term

// RuleNames lists every rule.
func RuleNames() (names []string) {
	for _, r := range rules() {
		names = append(names, r.name)
	}
	return names
}

// Innocuous is the side condition of the rule double-rounding.
var Innocuous = innocuous
