package core

import (
	"strings"

	"fpverify/internal/float/softfloat"
	"fpverify/internal/ir"
)

// NaNModel says which payloads a NaN result may have beside the LangRef's three fixed cases.
type NaNModel string

// The NaN models. The empty model is the target triple's, or else Generic.
const (
	Generic     NaNModel = "generic"
	X86         NaNModel = "x86"
	ARM         NaNModel = "arm"
	SPARC       NaNModel = "sparc"
	Wasm        NaNModel = "wasm"
	AnyPayload  NaNModel = "any"
	DropPayload NaNModel = "drop-payload"
)

// NaNModels lists every model.
var NaNModels = []NaNModel{Generic, X86, ARM, SPARC, Wasm, AnyPayload, DropPayload}

// The default bounds.
const (
	DefaultUnroll    = 8
	DefaultMaxVscale = 4
)

// Config settles the points that LLVM leaves open. The zero value of each field is the default.
type Config struct {
	NaN            NaNModel
	NSZResults     bool // nsz may flip a zero result too, as in LLVM 22
	MayFlushInputs bool // flushing a subnormal operand is optional
	UndefInputs    bool
	NoPoisonInputs bool
	Unroll         int
	// VscalePowerOfTwo follows trunk, where vscale is one even without vscale_range.
	VscalePowerOfTwo bool
	MaxVscale        int
	// Formats replaces the formats of IEEE types, so that tests can try every value.
	Formats map[ir.FloatKind]softfloat.Format
}

// ModelOfTriple returns the NaN model of a target, or Generic if it is not known.
func ModelOfTriple(triple string) NaNModel {
	switch m := ir.MachineOf(triple); {
	case m.Is("x86 x86-64"):
		return X86
	case m.Is("arm aarch64 riscv32 riscv64 loongarch64 powerpc powerpc64 s390x") && !strings.Contains(triple, "spe"):
		return ARM
	case m.Is("sparc sparc64"):
		return SPARC
	case m.Is("wasm"):
		return Wasm
	case m.Is("nvptx"):
		return AnyPayload
	}
	return Generic
}
