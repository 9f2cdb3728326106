package proof

import (
	"fmt"

	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// FixInputs replaces the world's arguments by constants, if any are given. A pointer into an
// object stays open.
func FixInputs(w *semantics.World, inputs []verdict.Value) error {
	if inputs == nil {
		return nil
	}
	if len(inputs) != len(w.Args) {
		return fmt.Errorf("the function takes %d arguments, not %d", len(w.Args), len(inputs))
	}
	b, undef := w.B, w.UndefArgs
	for i, input := range inputs {
		lanes := input.Scalars()
		for j, x := range w.Args[i] {
			given := input
			switch {
			case input.Poison || input.Undef:
			case len(lanes) != len(w.Args[i]):
				return fmt.Errorf("argument %d has %d lanes, not %d", i+1, len(w.Args[i]), len(lanes))
			default:
				given = lanes[j]
			}
			if len(undef) > 0 {
				undef[0], undef = b.Truth(given.Undef), undef[1:]
			} else if given.Undef {
				return fmt.Errorf("argument %d is undef, which needs --undef-inputs", i+1)
			}
			switch {
			case given.Poison || given.Undef:
			case x.Object == nil:
				x = w.Decode(x.Type, b.BigInt(given.Bits, w.Encode(x).Width()))
			case given.Object == "" || given.Object == "null":
				x.Term, x.Object = b.BigInt(given.Bits, x.Term.Width()), b.Zero(x.Object.Sort)
			}
			x.Poison = b.Truth(given.Poison)
			w.Args[i][j] = x
		}
	}
	return nil
}
