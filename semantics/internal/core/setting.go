package core

import (
	"fpverify/semantics/internal/val"
	"fpverify/smt"
)

// A Setting is a part of the environment, for a report.
type Setting struct {
	Kind SettingKind
	// When holds where it plays a part.
	When  *smt.Term
	Value val.Value
	// Object and Offset are its place in memory.
	Object, Offset *smt.Term
	// Callee is the function that it comes from, and Position counts the events before that.
	Callee   string
	Position *smt.Term
}

// SettingKind says what a setting is.
type SettingKind uint8

// The kinds of setting.
const (
	// The Value of a denormal mode says whether it flushes, and whether to a positive zero.
	OutputMode SettingKind = iota
	InputMode
	FloatOutputMode
	FloatInputMode
	RoundingMode // its Value is an index into RoundingModes
	MemoryOnEntry
	MemoryAfterCall
	CallResult
	CallStops // its Value says whether it unwinds
	VolatileRead
	StoreHalts
)

// Show adds a setting about a term, once, to the reports of the runs that get here.
func (s *Site) Show(about *smt.Term, setting Setting) {
	if s.shown == nil {
		s.shown = map[*smt.Term]bool{}
	}
	if !s.shown[about] || about.IsConst() {
		setting.When = s.B.And(s.Reached, setting.When)
		s.shown[about], s.Settings = true, append(s.Settings, setting)
	}
}
