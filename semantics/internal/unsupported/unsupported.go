// Package unsupported abandons a run that meets something which is not modelled.
package unsupported

import (
	"fmt"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// An Error names something that is not modelled.
type Error struct {
	What string
	File string
	Pos  ir.Pos
}

func (u *Error) Error() string {
	if u.Pos.Line == 0 {
		return u.What
	}
	return fmt.Sprintf("%s (%s:%d)", u.What, u.File, u.Pos.Line)
}

// Raise abandons the run. Every exported entry point catches it.
func Raise(format string, args ...any) { panic(&Error{What: fmt.Sprintf(format, args...)}) }

// Catch, when deferred, turns Raise and a halted builder into an error.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	case smt.Halted:
		*err = r.Err
	default:
		panic(r)
	}
}
