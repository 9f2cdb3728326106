package display

import (
	"fmt"
	"strings"

	"fpverify/internal/verdict"
)

// decisions has the words for each kind of choice. A star stands for its operand or its bits.
var decisions = map[verdict.ChoiceKind]struct{ what, taken string }{
	verdict.PositiveNaN:      {"NaN sign", "positive"},
	verdict.NegativeNaN:      {"NaN sign", "negative"},
	verdict.PreferredPayload: {"NaN payload", "preferred"},
	verdict.QuietedPayload:   {"NaN payload", "quieted from *"},
	verdict.UnchangedPayload: {"NaN payload", "unchanged from *"},
	verdict.TargetPayload:    {"NaN payload", "target-specific"},
	verdict.PositiveZero:     {"zero sign", "* is taken as +0"},
	verdict.NegativeZero:     {"zero sign", "* is taken as -0"},
	verdict.Flushed:          {"flush", "* becomes zero"},
	verdict.Fused:            {"fusion", "one rounding"},
	verdict.Unfused:          {"fusion", "two roundings"},
	verdict.Signalled:        {"signalling operand", "makes the result NaN"},
	verdict.Reordered:        {"order", "a signalling lane may hide others"},
	verdict.UndefValue:       {"undef", "*"},
	verdict.FrozenValue:      {"frozen value", "*"},
	verdict.UnspecifiedValue: {"unspecified value", "*"},
}

// Decision names what a choice is about and how it was taken, as "NaN sign" and "negative".
func Decision(c verdict.Choice) (what, taken string) {
	subject := "the result"
	if c.Bits != nil {
		subject = fmt.Sprintf("%#x", c.Bits)
	} else if c.Operand > 0 {
		subject = fmt.Sprint("operand ", c.Operand)
	}
	words := decisions[c.Kind]
	return words.what, strings.Replace(words.taken, "*", subject, 1)
}

// Choice returns a decision of a run as a line, such as "%r: NaN sign: negative".
func Choice(c verdict.Choice) string {
	where := Place(c.Instr)
	if c.Instr != nil && (c.Lane > 0 || isComposite(c.Instr.Type)) {
		where += fmt.Sprintf(", lane %d", c.Lane)
	}
	what, taken := Decision(c)
	return where + ": " + what + ": " + taken
}
