package scan

import (
	"fmt"
	"slices"

	"fpverify/internal/ir"
)

// A Role is the first place in a function's text that gives a new object away. It tells objects apart
// whatever their names are.
type Role struct {
	// Use names the callee or the instruction, and the operand. Number counts the earlier such uses.
	Use    string
	Number int
	// Among is set if the use is an event that only this object comes to. In two functions that agree on
	// it, the uses of one Number are the same event.
	Among string
}

// RoleOf returns the role of what an alloca or a call of f makes. It is the zero Role if there is none.
func (u *Uses) RoleOf(f *ir.Function, object *ir.Value) Role {
	if u.roles[f] == nil {
		u.roles[f] = u.rolesIn(f)
	}
	return u.roles[f][object]
}

func (u *Uses) rolesIn(f *ir.Function) map[*ir.Value]Role {
	roles, counts := map[*ir.Value]Role{}, map[string]int{}
	for in := range f.Instructions() {
		for position, arg := range in.Args {
			if !HoldsPointer(arg.Type) || derives(in) || in.Op == "icmp" || onlyAccesses(in, position) {
				continue
			}
			role := Role{Use: fmt.Sprint(in.Op, " ", CalleeName(in), " ", position)}
			if in.Op == "store" && position == 0 {
				role.Use += " " + in.Args[1].Ref()
			}
			role.Number, counts[role.Use] = counts[role.Use], counts[role.Use]+1
			origins := u.OriginsOf(f, arg)
			if len(origins) == 1 && isPlainEvent(in) && !in.Call.ArgAttrs[position].Has("byval") {
				role.Among = "events"
			}
			for _, origin := range origins {
				if _, known := roles[origin]; !known {
					roles[origin] = role
				}
			}
		}
	}
	for object, role := range roles {
		if role.Among = fmt.Sprint(role.Among, counts[role.Use]); roles[object].Among == "" || counts[role.Use] > 1 && len(f.Blocks) > 1 {
			role.Among = ""
		}
		roles[object] = role
	}
	return roles
}

// isPlainEvent reports whether an instruction calls a function that is only declared, and may access any memory.
func isPlainEvent(in *ir.Instr) bool {
	if in.Call == nil || in.Call.Callee.Func == nil {
		return false
	}
	callee := in.Call.Callee.Func
	return !callee.IsDefinition() && !IsIntrinsic(callee.Name) && !slices.ContainsFunc(slices.Concat(in.Call.Attrs, callee.Attrs), func(a ir.Attr) bool {
		return slices.Contains([]string{"memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblemem_or_argmemonly"}, a.Name)
	})
}
