package playground

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/teach/halves"
)

// partner returns "tgt2" for "src2", and "" for a name that is no source's.
func partner(name string) string {
	if suffix, ok := strings.CutPrefix(name, "src"); ok {
		return "tgt" + suffix
	}
	return ""
}

// pair takes sources from one editor and targets from the other: @src2 with @tgt2, then like names.
// Where that gives nothing, or leaves one on each side, the last of each make a pair.
func (r *reading) pair(left, right *ir.Module, chosen settings) {
	sources, targets := roots(left, "src"), roots(right, "tgt")
	add := func(source, target *ir.Function) {
		r.rewrites = append(r.rewrites, rewrite{source, target, chosen})
		sources = slices.DeleteFunc(sources, func(f *ir.Function) bool { return f == source })
		targets = slices.DeleteFunc(targets, func(f *ir.Function) bool { return f == target })
	}
	for _, counterpart := range []func(string) string{partner, func(name string) string { return name }} {
		for _, f := range slices.Clone(sources) {
			other := pairs.Definition(right, counterpart(f.Name))
			// With the whole text in both editors, each holds a copy of the other's side.
			if slices.Contains(targets, other) && r.index(sourceOf(f.Name)) < 0 {
				add(f, other)
			}
		}
	}
	switch {
	case len(r.rewrites) == 0:
		add(usual(sources, "src"), usual(targets, "tgt"))
	case len(sources) == 1 && len(targets) == 1 && partner(sources[0].Name) == "" && sourceOf(sources[0].Name) == "":
		add(sources[0], targets[0])
	}
	slices.SortFunc(r.rewrites, func(a, b rewrite) int { return a.source.Pos.Line - b.source.Pos.Line })
	for _, f := range slices.Concat(sources, targets) {
		r.unpaired = append(r.unpaired, fmt.Sprintf("@%s in the %s editor is not checked: it has no partner in the other", f.Name, f.Module.File))
	}
}

// sourceOf is the inverse of partner.
func sourceOf(name string) string {
	if suffix, ok := strings.CutPrefix(name, "tgt"); ok {
		return "src" + suffix
	}
	return ""
}

func usual(functions []*ir.Function, name string) *ir.Function {
	if i := slices.IndexFunc(functions, func(f *ir.Function) bool { return f.Name == name }); i >= 0 {
		return functions[i]
	}
	return functions[len(functions)-1]
}

// roots returns the definitions that are no mere helpers: those with the stem, and those to which
// no other refers. It returns at least one.
func roots(m *ir.Module, stem string) []*ir.Function {
	all, used := pairs.Definitions(m), map[*ir.Function]bool{}
	for _, f := range all {
		for in := range f.Instructions() {
			operands := in.Args
			if in.Call != nil {
				operands = append(slices.Clip(operands), in.Call.Callee)
			}
			for _, v := range operands {
				used[v.Func] = used[v.Func] || v.Func != f
			}
		}
	}
	found := slices.DeleteFunc(slices.Clone(all), func(f *ir.Function) bool { return used[f] && !strings.HasPrefix(f.Name, stem) })
	if len(found) == 0 {
		return all[len(all)-1:]
	}
	return found
}

// wholePair names the first pair of which the side has both functions, or returns "".
func (s side) wholePair() string {
	if s.module == nil {
		return ""
	}
	for _, f := range pairs.Definitions(s.module) {
		if name := partner(f.Name); name != "" && pairs.Definition(s.module, name) != nil {
			return fmt.Sprintf("@%s and @%s", f.Name, name)
		}
	}
	return ""
}

// wholePairInOneEditor refuses to check half of a proof against whatever the other editor holds.
func wholePairInOneEditor(source, target side) mistakes {
	switch inSource, inTarget := source.wholePair(), target.wholePair(); {
	case inSource != "" && inTarget == "":
		return mistakes{source.holdsBoth(inSource)}
	case inTarget != "" && inSource == "":
		return mistakes{target.holdsBoth(inTarget)}
	}
	return nil
}

// A paste is a text that may hold both sides of some pairs.
type paste struct {
	Text string `json:"text"`
}

// A division is what each editor gets of a paste. It is empty if the paste is one side only.
type division struct {
	Source string `json:"source,omitempty"`
	Target string `json:"target,omitempty"`
}

func (*Playground) split(_ context.Context, p paste) (division, error) {
	text, err := files.Decode([]byte(p.Text))
	if err != nil {
		return division{}, mistaken("%v", err)
	}
	// Alive2's dialect is read only beside its arrow, so those sides are printed anew.
	if file, err := ir.Parse("", text); err == nil && file.Target != nil {
		sources, targets := pairs.Definitions(file.Module), pairs.Definitions(file.Target)
		if len(file.Errors) > 0 || len(sources) == 0 || len(targets) == 0 {
			return division{}, nil
		}
		return division{files.Assuming(byModule(sources), files.Assumptions(text)), byModule(targets)}, nil
	}
	defined := halves.Definitions(text)
	has := func(name string) bool {
		return name != "" && slices.ContainsFunc(defined, func(d halves.Definition) bool { return d.Name == name })
	}
	if !slices.ContainsFunc(defined, func(d halves.Definition) bool { return has(partner(d.Name)) }) {
		return division{}, nil
	}
	return division{
		halves.Without(text, func(d halves.Definition) bool { return sourceOf(d.Name) != "" }),
		halves.Without(text, func(d halves.Definition) bool { return partner(d.Name) != "" }),
	}, nil
}

// byModule prints functions, each with what its own module says.
func byModule(functions []*ir.Function) string {
	n := slices.IndexFunc(functions, func(f *ir.Function) bool { return f.Module != functions[0].Module })
	if n < 0 {
		return ir.LinkedText(functions...)
	}
	return ir.LinkedText(functions[:n]...) + moduleRule + "\n" + byModule(functions[n:])
}
