package lit

import (
	"fmt"
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// Flag returns the last value that the run gives to a flag of opt, or "".
func (r Run) Flag(name string) string {
	last := ""
	for _, flag := range slices.Concat(r.Stages...) {
		if n, value := splitFlag(flag); n == name {
			last = value
		}
	}
	return last
}

// TargetFlags are the flags of opt that Configure follows, and that take a value.
var TargetFlags = []string{"mtriple", "data-layout", "denormal-fp-math", "denormal-fp-math-f32"}

// Options spells those of TargetFlags that the run has.
func (r Run) Options() (flags []string) {
	for _, name := range TargetFlags {
		if value := r.Flag(name); value != "" {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	return flags
}

// assumptions are the attributes that opt's flags -enable-NAME give each function.
var assumptions = []string{"no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math"}

// LateFlag returns a flag that gives a later opt another target, mode or assumption than the first, or "".
func (r Run) LateFlag() string {
	first := Run{Stages: r.Stages[:min(1, len(r.Stages))]}
	for _, name := range TargetFlags {
		if last := r.Flag(name); last != first.Flag(name) {
			return "-" + name + "=" + last
		}
	}
	for _, name := range assumptions {
		if r.turnsOn("enable-"+name) && !first.turnsOn("enable-"+name) {
			return "-enable-" + name
		}
	}
	return ""
}

// Unfollowed returns a flag of opt that may change the module before any pass runs, in a way that
// Configure does not know, or "": one that forces attributes, that stands for other flags, or that comes late.
func (r Run) Unfollowed() string {
	if flag := r.LateFlag(); flag != "" {
		return flag
	}
	for _, flag := range slices.Concat(r.Stages...) {
		name, value := splitFlag(flag)
		isPath := len(value) > 1 && value[0] == '%' && strings.Contains("tTSps", value[1:2])
		if !strings.HasPrefix(flag, "-") || strings.Contains(name, "%") || value != "" && strings.Contains("%$@", value[:1]) && !isPath ||
			strings.HasPrefix(name, "force") && strings.Contains(name, "attr") {
			return flag
		}
	}
	return ""
}

// Configure does to a module what opt's flags do before any pass runs.
func (r Run) Configure(m *ir.Module) error {
	if triple := r.Flag("mtriple"); triple != "" {
		m.SetTarget(triple, m.Layout)
	}
	if text := r.Flag("data-layout"); text != "" {
		layout, err := ir.ParseLayout(text)
		if err != nil {
			return fmt.Errorf("-data-layout: %w", err)
		}
		m.SetTarget(m.Triple, layout)
	}
	for _, name := range []string{"denormal-fp-math", "denormal-fp-math-f32"} {
		mode := r.Flag(name)
		for _, f := range m.Functions {
			if mode != "" && !f.Attrs.Has(name) && !f.Attrs.Has("denormal_fpenv") {
				f.Attrs = append(slices.Clip(f.Attrs), ir.Attr{Name: name, Quoted: true, Text: mode + "," + mode})
			}
		}
	}
	for _, name := range assumptions {
		isOn := r.turnsOn("enable-" + name)
		for _, f := range m.Functions {
			if isOn && !f.Attrs.Has(name) {
				f.Attrs = append(slices.Clip(f.Attrs), ir.Attr{Name: name, Quoted: true, Text: "true"})
			}
		}
	}
	return nil
}

// turnsOn reports whether some opt ends up with a switch on.
func (r Run) turnsOn(name string) bool {
	return slices.ContainsFunc(r.Stages, func(flags []string) (isOn bool) {
		for _, flag := range flags {
			if n, value := splitFlag(flag); n == name {
				isOn = slices.Contains([]string{"", "1", "true", "True", "TRUE"}, value)
			}
		}
		return isOn
	})
}
