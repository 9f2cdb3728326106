package core

import (
	"slices"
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

func Architecture(triple string) string {
	name, _, _ := strings.Cut(triple, "-")
	return name
}

// ModelOfTriple returns the NaN model of a target, or Generic if it is not known.
func ModelOfTriple(triple string) NaNModel {
	name := Architecture(triple)
	is := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
	}
	switch {
	case is("x86_64", "amd64", "i386", "i486", "i586", "i686"):
		return X86
	case is("arm", "thumb", "aarch64", "riscv", "loongarch64", "powerpc", "ppc", "s390x") && !strings.Contains(triple, "spe"):
		return ARM
	case is("sparc"):
		return SPARC
	case is("wasm"):
		return Wasm
	case is("nvptx"):
		return AnyPayload
	}
	return Generic
}
