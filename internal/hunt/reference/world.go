package reference

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
)

// A world is what the source and the target share.
type world struct {
	Config
	payloadBits int      // of the widest format
	constants   []uint64 // that the pair mentions
	// The environment: the extra NaN payload, and the modes that "dynamic" stands for.
	extra, inputMode, outputMode variable

	work          int
	partial, open bool
}

// A variable is a part of the environment. Its other values are tried only if a run has read it.
type variable struct {
	value uint64
	read  bool
}

func (v *variable) get() uint64 {
	v.read = true
	return v.value
}

func (v *variable) any(count uint64, holds func() bool) bool {
	v.read = false
	for v.value = 0; v.value < count && (v.value == 0 || v.read); v.value++ {
		if holds() {
			return true
		}
	}
	return false
}

// maxPayloadBits is the widest payload that is enumerated.
const maxPayloadBits = 6

func (w *world) anyEnvironment(holds func() bool) bool {
	payloads := uint64(len(w.somePayloads()))
	if w.payloadBits <= maxPayloadBits {
		payloads = 1 << w.payloadBits
	}
	return w.extra.any(payloads, func() bool {
		return w.inputMode.any(uint64(dynamic), func() bool { return w.outputMode.any(uint64(dynamic), holds) })
	})
}

func (w *world) somePayloads() [4]uint64 {
	return [...]uint64{w.Payload, 0, ^uint64(0), 0x5a5a5a5a5a5a5a5a}
}

// extraPayload returns the generic model's extra payload, left-aligned.
func (w *world) extraPayload() uint64 {
	if w.payloadBits <= maxPayloadBits {
		return w.extra.get() << (64 - w.payloadBits)
	}
	w.partial = true
	return w.somePayloads()[w.extra.get()]
}

// exhausted reports whether this input has had its share of work, so that its runs are incomplete.
func (w *world) exhausted() bool {
	w.partial = w.partial || w.work >= inputBudget
	return w.work >= inputBudget
}

type denormalMode uint8

const (
	ieee denormalMode = iota
	preserveSign
	positiveZero
	dynamic
)

func (m denormalMode) resolve(atRunTime *variable) denormalMode {
	if m == dynamic {
		return denormalMode(atRunTime.get())
	}
	return m
}

// flush returns the zero that a subnormal x becomes, in a mode that flushes.
func (m denormalMode) flush(t scalarType, x uint64) uint64 {
	if m == preserveSign {
		return x & t.signBit()
	}
	return 0
}

type denormalModes struct{ output, input denormalMode }

func modesOf(f *ir.Function, kind ir.FloatKind) denormalModes {
	attr := f.Attrs.Get("denormal-fp-math-f32")
	if attr == nil || kind != ir.Float {
		attr = f.Attrs.Get("denormal-fp-math")
	}
	if attr == nil {
		return denormalModes{}
	}
	output, input, both := strings.Cut(attr.Text, ",")
	if !both {
		input = output
	}
	names := []string{"ieee", "preserve-sign", "positive-zero", "dynamic"}
	return denormalModes{denormalMode(slices.Index(names, output)), denormalMode(slices.Index(names, input))}
}

// nans appends each NaN that a math operation may give. Its operands have the type from.
func (w *world) nans(out []uint64, t, from scalarType, operands []uint64, mustQuiet bool) []uint64 {
	quiet := t.quietBit()
	add := func(fraction uint64) {
		if nan := t.infinity() | fraction; fraction != 0 && !slices.Contains(out, nan) {
			out = append(out, nan, nan|t.signBit())
		}
	}
	add(quiet)
	allPreferred := true
	for _, x := range operands {
		if !from.float || !from.isNaN(x) {
			continue
		}
		allPreferred = allPreferred && x&(2*from.quietBit()-1) == from.quietBit()
		if w.NaN == "drop-payload" && from.kind != t.kind {
			continue
		}
		fraction := x << (65 - from.format.Prec) >> (65 - t.format.Prec)
		if add(fraction | quiet); !mustQuiet {
			add(fraction)
		}
	}
	switch {
	case w.NaN == "" || w.NaN == "generic" || w.NaN == "drop-payload":
		add(quiet | w.extraPayload()>>(66-t.format.Prec))
	case w.NaN == "sparc":
		add(2*quiet - 1)
	case w.NaN != "any" && (w.NaN != "wasm" || allPreferred):
	case t.format.Prec-2 > maxPayloadBits:
		w.work += inputBudget
	default:
		for payload := range quiet {
			add(quiet | payload)
		}
	}
	return out
}
