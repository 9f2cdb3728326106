package external

import (
	"fmt"
	"math"
	"strings"
)

const options = "(set-option :print-success false)\n(set-option :produce-models true)\n"

// z3Floats is up to four times as fast as Z3's own qffpbv, which dwells on
// simplifying circuits. What SMT-LIB leaves unspecified, such as a conversion out of
// range, becomes a free function, and so needs the general core.
const z3Floats = "(check-sat-using (then simplify fpa2bv (using-params simplify :blast_distinct true) " +
	"propagate-values solve-eqs bit-blast (if is-propositional sat smt)))"

// dialect is the quickest sound way to put one query after another to a solver.
type dialect struct {
	args []string
	// scoped solvers take each query between push and pop; others are reset.
	scoped      bool
	checkBits   string
	checkFloats string
	// limit is the command that limits the work of the next check, or lifts the limit with 0.
	limit string
}

func dialectOf(name string) dialect {
	d := dialect{checkBits: "(check-sat)", checkFloats: "(check-sat)"}
	// A program may carry its version in its name, as z3-5.1 does.
	switch {
	case strings.HasPrefix(name, "z3"):
		d.args = []string{"-in", "-smt2"}
		d.scoped, d.limit = true, "(set-option :rlimit %d)"
		// After a push, plain check-sat takes the slow incremental core.
		d.checkBits = "(check-sat-using qfbv)"
		d.checkFloats = z3Floats
	case strings.HasPrefix(name, "cvc5"):
		// Formats other than float and double need --fp-exp, which cvc5 warns is
		// unreliable. So they are refused, unless the user's command asks for it.
		d.args = []string{"--lang=smt2"}
	}
	return d
}

// opening returns the commands that give q an empty context.
func (d dialect) opening(q Query, first bool) string {
	logic := "(set-logic QF_BV)\n"
	if q.Floats || d.scoped {
		logic = "(set-logic QF_BVFP)\n"
	}
	switch {
	case d.scoped && first:
		return options + logic + "(push 1)\n"
	case d.scoped:
		return "(pop 1)\n(push 1)\n"
	case first:
		return options + logic
	}
	return "(reset)\n" + options + logic
}

func (d dialect) check(q Query) string {
	command := d.checkBits
	if q.Floats {
		command = d.checkFloats
	}
	if q.Work != 0 {
		return fmt.Sprintf(d.limit+"%s"+d.limit, min(q.Work, math.MaxUint32), command, 0)
	}
	return command
}
