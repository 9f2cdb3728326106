package explain

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// DenormalModes lists the modes that SetDenormalMode takes.
func DenormalModes() []string { return []string{"ieee", "preserve-sign", "positive-zero", "dynamic"} }

// SetDenormalMode gives every function of a module that mode for operands and results, in place of
// what its attributes say. The empty mode changes nothing.
func SetDenormalMode(m *ir.Module, mode string) {
	if mode == "" {
		return
	}
	for _, f := range m.Functions {
		if f.IsDefinition() {
			others := slices.DeleteFunc(slices.Clone(f.Attrs), func(a ir.Attr) bool { return strings.HasPrefix(a.Name, "denormal") })
			f.Attrs = append(others, ir.Attr{Name: "denormal-fp-math", Quoted: true, Text: mode + "," + mode})
		}
	}
}
