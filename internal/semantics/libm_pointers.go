package semantics

import "fpverify/internal/ir"

func withPointers(*site, string) operation { return nil }

func (s *site) mayWriteErrno() bool {
	for _, attrs := range []ir.Attrs{s.in.Call.Attrs, s.in.Call.Callee.Func.Attrs} {
		if m := attrs.Get("memory"); attrs.Has("readnone") || attrs.Has("readonly") || m != nil && (m.Text == "none" || m.Text == "read") {
			return false
		}
	}
	return true
}
