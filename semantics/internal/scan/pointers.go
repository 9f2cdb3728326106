package scan

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// Escapes reports whether anything but the contents of a pointer's object can matter: whether it is
// used as anything but the address of a plain access.
func Escapes(f *ir.Function, pointer *ir.Value) bool { return hasUse(f, pointer, onlyAccesses) }

// Leaks reports whether a pointer may come back out of memory, an integer or a call.
func Leaks(f *ir.Function, pointer *ir.Value) bool {
	return hasUse(f, pointer, func(in *ir.Instr, position int) bool {
		return in.Op == "icmp" || in.Op == "ret" || onlyAccesses(in, position)
	})
}

// hasUse reports whether a pointer, or one derived from it, has a use that is not harmless.
func hasUse(f *ir.Function, pointer *ir.Value, harmless func(in *ir.Instr, position int) bool) bool {
	derived := []*ir.Value{pointer}
	for i := 0; i < len(derived); i++ {
		for _, block := range f.Blocks {
			for _, in := range block.Instrs {
				for position, arg := range in.Args {
					switch {
					case arg != derived[i] || harmless(in, position):
					case !Derives(in):
						return true
					case !slices.Contains(derived, &in.Value):
						derived = append(derived, &in.Value)
					}
				}
			}
		}
	}
	return false
}

// Derives reports whether an instruction's result is based on its pointer operands.
func Derives(in *ir.Instr) bool {
	switch in.Op {
	case "getelementptr", "bitcast", "addrspacecast", "phi", "select", "freeze", "insertelement", "extractelement", "shufflevector":
		return true
	}
	return false
}

func onlyAccesses(in *ir.Instr, position int) bool {
	switch in.Op {
	case "load", "atomicrmw", "cmpxchg":
		return position == 0 && in.Flags&ir.Volatile == 0
	case "store":
		return position == 1 && in.Flags&ir.Volatile == 0
	case "call", "invoke":
		name := CalleeName(in)
		return strings.HasPrefix(name, "llvm.lifetime.") || strings.HasPrefix(name, "llvm.mem") && isZero(in.Args[len(in.Args)-1])
	}
	return false
}
