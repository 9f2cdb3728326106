package core

import (
	"cmp"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/val"
)

// An Operation gives the result of an instruction or intrinsic from Site.Args.
type Operation func(s *Site) val.Value

// A Description is all that is known of an instruction, an intrinsic or a function of libm.
type Description struct {
	// Run is its meaning. An intrinsic without one is read and checked, but unsupported.
	Run Operation
	// Type is its signature, in the letters of ir.DeclareIntrinsic. It may be empty, for any.
	Type string
	// Constrained is "rx" if its constrained form takes a rounding mode, "x" if it takes only the
	// exception behaviour, and empty if there is no such form.
	Constrained string
	// Libm lists C's names for its double version, with spaces between them.
	Libm string
	// Inexact is set if no standard says how it rounds.
	Inexact bool
}

// A Family describes operations by name: an opcode, a function that only libm has, or an intrinsic
// in full but for its type suffixes.
type Family map[string]Description

var described, inLibm = map[string]*Description{}, map[string]*Description{}

// Define adds a family to the language. It is called when a package is initialized.
func Define(family Family) {
	for name, d := range family {
		described[name] = &d
		short, isIntrinsic := strings.CutPrefix(name, "llvm.")
		if isIntrinsic && d.Type != "" {
			ir.DeclareIntrinsic(short, d.Type)
		}
		if d.Constrained != "" {
			ir.DeclareIntrinsic(ir.ConstrainedPrefix+short, d.Type+d.Constrained)
		}
		for function := range strings.FieldsSeq(d.Libm) {
			inLibm[function] = &d
		}
	}
}

// Described returns the description with that name, or nil.
func Described(name string) *Description { return described[name] }

// Plain returns the intrinsic or else the instruction with that short name, or nil.
func Plain(name string) *Description { return cmp.Or(described["llvm."+name], described[name]) }

// InLibm returns the description of a function of libm, by the name of its double version, or nil.
func InLibm(name string) *Description { return inLibm[name] }
