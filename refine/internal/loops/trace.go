package loops

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"fpverify/internal/ir"
	"fpverify/refine/internal/linear"
	"fpverify/refine/internal/match"
	"fpverify/refine/internal/proof"
	"fpverify/semantics"
	"fpverify/smt"
)

var tracing = os.Getenv("LOOPS_TRACE") != ""

func spell(b *smt.Builder, o goal) string {
	seen := map[*smt.Term]int{}
	var walk func(t *smt.Term, depth int) string
	walk = func(t *smt.Term, depth int) string {
		if len(t.Args) == 0 {
			return t.String()
		}
		if depth == 0 || seen[t] >= depth {
			return fmt.Sprint("#", t.ID)
		}
		seen[t] = depth
		name := t.Op.String()
		if t.Func != nil {
			name = t.Func.Name
		}
		if t.Param != 0 {
			name += fmt.Sprint(".", t.Param)
		}
		var args []string
		for _, arg := range t.Args {
			args = append(args, walk(arg, depth-1))
		}
		if t.Op == smt.OpNot {
			return "!" + args[0]
		}
		return name + fmt.Sprint(t.ID) + "(" + strings.Join(args, " ") + ")"
	}
	depth, _ := strconv.Atoi(os.Getenv("LOOPS_TRACE"))
	place := o.note
	if o.Observation != nil {
		place += o.Observation.Place
	}
	return place + " " + walk(o.Holds, depth)
}

var devErr error

func init() {
	if tracing {
		match.Trace = func(in *ir.Instr, x, y semantics.Lane) {
			s, t := x.Term, y.Term
			for _, p := range [][2]*smt.Term{{x.Object, y.Object}, {x.NaN.Quiet, y.NaN.Quiet}, {x.NaN.Sign, y.NaN.Sign}, {x.NaN.Payload, y.NaN.Payload}, {x.Poison, y.Poison}, {x.Term, y.Term}} {
				if p[0] != p[1] {
					s, t = p[0], p[1]
				}
			}
			fmt.Println("  match", in, spell(nil, goal{Obligation: proof.Obligation{Holds: s}}), " ~ ", spell(nil, goal{Obligation: proof.Obligation{Holds: t}}))
		}
	}
	if n, _ := strconv.Atoi(os.Getenv("LINEAR_TRACE")); n > 0 {
		linear.Trace = func(a ...any) {
			if t, ok := linear.Asked.(*smt.Term); ok && a[1].(int) >= n {
				fmt.Println("    query", a, spell(nil, goal{Obligation: proof.Obligation{Holds: t}}))
			}
		}
	}
}

var skipsRuns = os.Getenv("LOOPS_ONLY") != ""
