// Package attr reads attributes: what they promise, and which may be ignored.
package attr

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/unsupported"
)

// Attributes such as memory(none), nounwind and readonly are promises: to break one is undefined
// behaviour. So the source may rely on its own, and the target must keep those that it gains.

type AccessMode uint8

const (
	Reads AccessMode = 1 << iota
	Writes
)

func (m AccessMode) String() string {
	return map[AccessMode]string{Reads: "reads", Writes: "writes"}[m]
}

// A Location is a kind of memory, as the memory attribute tells them apart.
type Location uint8

const (
	ArgumentMemory Location = iota
	OtherMemory
	InaccessibleMemory
	TargetMemory0
	TargetMemory1
	ErrnoMemory
)

func (l Location) String() string {
	return [...]string{"argument memory", "global memory", "inaccessible memory", "target_mem0", "target_mem1", "errno"}[l]
}

// Effects says how each location may be accessed.
type Effects [ErrnoMemory + 1]AccessMode

// WritesNothing reports whether no location may be written.
func (e Effects) WritesNothing() bool {
	return !slices.ContainsFunc(e[:], func(m AccessMode) bool { return m&Writes != 0 })
}

func everywhere(m AccessMode) Effects { return Effects{m, m, m, m, m, m} }

func EffectsOf(attrs ir.Attrs) Effects {
	const any = Reads | Writes
	all := everywhere(any)
	for _, a := range attrs {
		var allowed Effects
		switch a.Name {
		case "memory":
			allowed = parseEffects(a.Text)
		case "readnone":
		case "readonly":
			allowed = everywhere(Reads)
		case "writeonly":
			allowed = everywhere(Writes)
		case "argmemonly":
			allowed[ArgumentMemory] = any
		case "inaccessiblememonly":
			allowed[InaccessibleMemory] = any
		case "inaccessiblemem_or_argmemonly":
			allowed[ArgumentMemory], allowed[InaccessibleMemory] = any, any
		default:
			continue
		}
		for l := range all {
			all[l] &= allowed[l]
		}
	}
	return all
}

func parseEffects(text string) (e Effects) {
	for part := range strings.SplitSeq(strings.ReplaceAll(text, " ", ""), ",") {
		where, how, located := strings.Cut(part, ":")
		if !located {
			how = where
		}
		mode := slices.Index([]string{"none", "read", "write", "readwrite"}, how)
		l := slices.Index([]string{"argmem", "", "inaccessiblemem", "target_mem0", "target_mem1", "errnomem"}, where)
		switch m := AccessMode(mode); {
		case mode < 0 || located && l < 0:
			unsupported.Raise("attribute memory(%s)", text)
		case !located:
			e = everywhere(m)
		default:
			e[l] = m
		}
	}
	return e
}

// AllowedThrough says how a pointer with those attributes may be used.
func AllowedThrough(attrs ir.Attrs) AccessMode { return EffectsOf(attrs)[ArgumentMemory] }

// Promises reports whether attributes promise that, in those words or in stronger ones.
func Promises(attrs ir.Attrs, name string) bool {
	return attrs.Has(name) || attrs.Has("speculatable") && (name == "willreturn" || name == "nounwind")
}

// Capturing spells what the captures attributes allow, and whether there is one. A call and its callee may each have one.
func Capturing(attrs ir.Attrs) (allowed string, limited bool) {
	if Captures(attrs, false)|Captures(attrs, true) == 0 {
		return "none", true
	}
	var all []string
	for _, a := range attrs {
		if a.Name == "captures" {
			all = append(all, a.Text)
		}
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), " and "), all != nil
}
