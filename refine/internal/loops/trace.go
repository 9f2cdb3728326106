package loops

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"fpverify/smt"
)

var tracing = os.Getenv("LOOPS_TRACE") != ""

func spell(b *smt.Builder, o goal) string {
	var walk func(t *smt.Term, depth int) string
	walk = func(t *smt.Term, depth int) string {
		if len(t.Args) == 0 {
			return t.String()
		}
		if depth == 0 {
			return fmt.Sprint("#", t.ID)
		}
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
		return name + "(" + strings.Join(args, " ") + ")"
	}
	depth, _ := strconv.Atoi(os.Getenv("LOOPS_TRACE"))
	place := o.note
	if o.Observation != nil {
		place += o.Observation.Place
	}
	return place + " " + walk(o.Holds, depth)
}

var devErr error
